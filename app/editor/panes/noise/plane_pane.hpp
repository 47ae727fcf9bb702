// A noise field as a picture to pan and zoom, with overlays that show how it is made.
#pragma once

#include "app/editor/panes/noise/height_view.hpp"
#include "app/editor/panes/noise/slice_profile.hpp"
#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/picture.hpp"

namespace hibana {

class PlanePane {
public:
    PlanePane(const BuildOptions& build, SliceProfile& profile) : sampler_(build.simd, build.host), profile_(profile) {}

    void draw(Workspace& workspace);
    bool busy() const { return drawn_frame_ == ImGui::GetFrameCount() && !sampler_.complete(); }

private:
    // Places count in widths and heights of the field's picture, from its top left corner.
    struct View {
        ImVec2 centre{0.5f, 0.5f};
        float zoom = 1;
    };
    enum class DragTarget : uint8_t { view, slice_start, slice_end, slice };

    const FieldDesc* field_in_view(Workspace& workspace) const;
    void draw_view_menu();
    void draw_toolbar(Workspace& workspace, const FieldDesc& field);
    Box picture_box(const Area& canvas, const FieldDesc& field) const;
    void pan_and_zoom(const Area& canvas, const FieldDesc& field);
    void draw_flat(Workspace& workspace, const Area& canvas, PlaneRequest request);
    void draw_slice(const Box& picture, double time);

    PlaneSampler sampler_;
    SliceProfile& profile_;
    Picture picture_;
    Levels levels_ = Levels::fixed;
    PlaneLook look_;
    PlaneLook drawn_look_;
    std::string flat_reason_;
    std::string pinned_; // a field that stays in view while those that it uses are selected
    HeightView heights_;
    View view_;
    DragTarget drag_target_ = DragTarget::view;
    ImVec2 slice_[2] = {{0.08f, 0.5f}, {0.92f, 0.5f}};
    int octave_ = -1; // -1 for the sum
    bool show_lattice_ = false;
    bool show_tiles_ = false;
    bool show_heights_ = false;
    bool show_histogram_ = false;
    bool show_slice_ = false;
    uint64_t document_ = 0;
    int drawn_frame_ = -1;
};

} // namespace hibana
