// The scene pane: the effect playing, with its toolbar and overlays.
#pragma once

#include "app/editor/panes/scene/gizmos.hpp"
#include "app/editor/panes/scene/scene_view.hpp"

namespace hibana {

class ScenePane {
public:
    ScenePane(SceneRenderer& renderer, Worker& side_worker) : renderer_(renderer), saved_(&side_worker, &side_worker) {}

    void draw(Workspace& workspace);
    bool busy() const {
        return (out_of_date_ || (comparing && !saved_.settled())) && drawn_frame_ == ImGui::GetFrameCount();
    }

    void use_tool(Workspace& workspace, GizmoTool tool);
    void frame_all() { wants_framing_ = true; }
    // The view on show; the preset's own while this pane is folded away.
    const CameraDesc& camera(const Workspace& workspace) const {
        const CameraDesc& own = workspace.document.desc().preview.camera;
        return document_ == workspace.documents_opened() && preset_camera_ == own ? camera_ : own;
    }

    bool comparing = false; // with the saved version, side by side
    bool show_overdraw = false;
    bool show_turbulence = false;
    bool show_lod = false; // thins the effect as a game would at the camera's distance

private:
    void frame_everything(const Workspace& workspace, const Instance& instance);
    void draw_toolbar(Workspace& workspace);
    void draw_camera_menu(Workspace& workspace);
    void follow_saved(const Workspace& workspace);
    void draw_picture(Workspace& workspace, Player& player, const EffectDesc& effect, const Box& box, SceneView& view);
    void draw_overlays(Workspace& workspace, const Area& hit);

    SceneRenderer& renderer_;
    CameraDesc camera_;
    CameraDesc preset_camera_;
    EffectMode mode_ = EffectMode::spatial;
    uint64_t document_ = 0;
    float aspect_ = 1;
    bool wants_framing_ = false; // until the instance is free
    Gizmos gizmos_;
    SceneView present_view_{SceneView::present_slot};
    SceneView saved_view_{SceneView::saved_slot};
    bool out_of_date_ = false;
    Player saved_;
    std::optional<EffectDesc> saved_desc_;
    int drawn_frame_ = -1;
};

} // namespace hibana
