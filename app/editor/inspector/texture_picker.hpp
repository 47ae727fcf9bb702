// Shows a texture parameter, and offers the built-in textures, the effect's fields and image files.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/picture.hpp"

namespace hibana {

class TexturePicker {
public:
    // `flipbook`, when given, is set to the grid of a built-in texture that is picked.
    void draw(Workspace& workspace, const std::string& path, std::string& texture, FlipbookDesc* flipbook, float width);

    // True while thumbnails are still being made, a few in each frame.
    bool busy() const { return unfinished_frame_ == ImGui::GetFrameCount(); }

private:
    struct Thumbnail {
        Picture picture;
        FieldDesc field;
        std::optional<uint64_t> revision;
    };

    void draw_thumbnail(const Workspace& workspace, const std::string& texture, const Box& box);
    bool choice(const Workspace& workspace, const std::string& texture, std::string_view help, bool current);
    void draw_choices(Workspace& workspace, const std::string& path, std::string& texture, FlipbookDesc* flipbook);

    std::map<uint64_t, Thumbnail> thumbnails_; // by a hash of the texture's text
    Deadline deadline_;
    int unfinished_frame_ = -1;
};

// How a preset in `folder` should name this image file.
std::string texture_path(const std::filesystem::path& file, const std::filesystem::path& folder);

} // namespace hibana
