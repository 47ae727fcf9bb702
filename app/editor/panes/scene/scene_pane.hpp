// The scene pane: the effect playing, with its toolbar and overlays.
#pragma once

#include "app/editor/panes/scene/gizmos.hpp"
#include "app/preview/scene_renderer.hpp"

namespace hibana {

// The pictures that the editor keeps in its one SceneRenderer.
enum SceneSlot : uint8_t { present_slot, saved_slot, thumbnail_slot };

class ScenePane {
public:
    explicit ScenePane(SceneRenderer& renderer) : renderer_(renderer) {}

    void draw(Workspace& workspace);
    bool busy() const { return comparing && !saved_.settled() && drawn_frame_ == ImGui::GetFrameCount(); }

    void frame_all(const Workspace& workspace);
    bool comparing = false; // with the saved version, side by side
    bool show_overdraw = false;
    bool show_turbulence = false;

private:
    // All that a picture depends on, so that a still scene is drawn once.
    struct FrameKey {
        uint64_t document = 0;
        uint64_t revision = 0;
        PreviewDesc preview;
        std::vector<bool> visible;
        glm::ivec2 size{0, 0};
        bool grid = false;
        bool overdraw = false;

        bool operator==(const FrameKey&) const = default;
    };

    void draw_toolbar(Workspace& workspace);
    void draw_camera_menu(Workspace& workspace);
    void follow_saved(const Workspace& workspace);
    void draw_picture(Workspace& workspace, Player& player, const EffectDesc& effect, const Box& box, SceneSlot slot);
    void draw_overlays(Workspace& workspace, const Area& hit);

    SceneRenderer& renderer_;
    CameraDesc camera_;
    CameraDesc preset_camera_;
    uint64_t document_ = 0;
    float aspect_ = 1;
    Gizmos gizmos_;
    FrameKey frame_keys_[2];
    std::string errors_[2];
    Player saved_;
    std::optional<EffectDesc> saved_desc_;
    int drawn_frame_ = -1;
};

} // namespace hibana
