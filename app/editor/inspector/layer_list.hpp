// A stack's layers in the inspector: a row with thumbnails for each, which drags to reorder and opens to its settings.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/picture.hpp"

namespace hibana {

template <>
const Table& table_of<LayerDesc>();

class LayerList {
public:
    // `draw_settings` draws the table of the layer with that index.
    void draw(Workspace& workspace, FieldDesc& stack, const std::string& path,
              const std::function<void(size_t)>& draw_settings);

    bool busy() const { return unfinished_frame_ == ImGui::GetFrameCount(); }

private:
    struct FieldThumbnail {
        PlaneSampler sampler;
        Picture picture;
    };
    struct Drag {
        size_t from;
        size_t to;
    };

    void draw_thumbnail(Workspace& workspace, const std::string& name, const Box& box);
    void draw_row(Workspace& workspace, FieldDesc& stack, size_t index, const std::string& path);
    void finish_drag(Workspace& workspace, FieldDesc& stack);

    std::map<std::string, FieldThumbnail> thumbnails_; // by field
    std::vector<Box> rows_;                            // in this frame
    std::string stack_;
    std::optional<size_t> open_;
    std::optional<Drag> drag_;
    Deadline deadline_;
    int unfinished_frame_ = -1;
};

} // namespace hibana
