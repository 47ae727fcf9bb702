#include "app/editor/panes/scene/scene_pane.hpp"

#include "app/document/numbers.hpp"
#include "app/document/starters.hpp"
#include "app/editor/panes/pane_controls.hpp"
#include "app/editor/panes/scene/shape_outline.hpp"
#include "app/editor/widgets/color_field.hpp"

#include "app/editor/panes/scene/turbulence_overlay.hpp"
#include "app/preview/motion.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace hibana {
namespace {

constexpr int drawing_milliseconds = 20; // that a frame waits for its picture

void draw_background_menu(PreviewDesc& preview) {
    constexpr std::pair<const char*, uint32_t> backgrounds[] = {
        {"black", 0x000000ff}, {"night", 0x0b0c10ff}, {"grey", 0x5c5f66ff}, {"sky", 0x6495edff}, {"white", 0xffffffff}};
    if (!begin_dropdown("scene.background",
                        tool_button("scene.background", icon::image, "Background, ground, bloom and linear light")))
        return;
    for (const auto& background : backgrounds) {
        const Color color = color_from_bytes(background.second);
        if (menu_item(std::string("background.") + background.first, caption(background.first), {},
                      color == preview.background))
            preview.background = color;
    }
    color_field("background.color", preview.background, 130);
    ImGui::Separator();
    if (menu_item("background.ground", "Ground", {}, preview.ground.show)) preview.ground.show = !preview.ground.show;
    if (menu_item("background.scenery", "Scenery", {}, preview.scenery)) preview.scenery = !preview.scenery;
    if (menu_item("background.bloom", "Bloom", {}, preview.bloom.strength > 0))
        preview.bloom.strength = preview.bloom.strength > 0 ? 0 : 0.5f;
    if (menu_item("background.linear", "Linear light", {}, preview.linear)) preview.linear = !preview.linear;
    ImGui::EndPopup();
}

void draw_motion_menu(EffectDesc& effect) {
    MotionDesc& motion = effect.preview.motion;
    const bool moves = motion.path != MotionPath::still;
    if (!begin_dropdown("scene.motion",
                        tool_button("scene.motion", icon::motion, "Move the effect along a path", moves)))
        return;
    const Table& table = table_of<MotionDesc>();
    const auto paths = table.find("path")->choices;
    for (size_t i = 0; i < paths.size(); ++i) {
        if (!menu_item("motion." + std::string(paths[i]), caption(paths[i]), {}, static_cast<size_t>(motion.path) == i))
            continue;
        if (motion == MotionDesc{}) motion.radius *= world_scale(effect);
        motion.path = static_cast<MotionPath>(i);
    }
    if (moves) {
        number_field("motion.radius", motion.radius, NumberStyle::of(*table.find("radius")), 130);
        number_field("motion.period", motion.period, NumberStyle::of(*table.find("period")), 130);
    }
    ImGui::EndPopup();
}

void draw_overdraw_legend(const Box& canvas) {
    ImVec2 corner = canvas.at(1, 0) + ImVec2(-52, 30);
    draw_badge(canvas.at(1, 0) + ImVec2(-6, 6), {1, 0}, "Layers");
    for (int layers = overdraw_limit; layers >= 1; layers /= 2, corner.y += 17) {
        fill_box({corner, corner + ImVec2(14, 17)}, packed(overdraw_color(layers)));
        draw_text(corner + ImVec2(20, 1), std::to_string(layers), palette::text);
    }
}

// Takes its room from the bottom of the pane.
float description_height(const std::string& description) {
    if (description.empty() || ImGui::GetContentRegionAvail().y < 200) return 0;
    const float wrapped = ImGui::CalcTextSize(description.c_str(), nullptr, false, ImGui::GetContentRegionAvail().x).y;
    return std::min(wrapped, 3 * ImGui::GetFontSize()) + ImGui::GetStyle().ItemSpacing.y;
}

} // namespace

void ScenePane::use_tool(Workspace& workspace, GizmoTool tool) {
    gizmos_.tool = tool;
    workspace.settings.show_gizmos = true;
}

void ScenePane::frame_everything(const Workspace& workspace, const Instance& instance) {
    const EffectDesc& effect = workspace.draft;
    const bool flat = effect.mode == EffectMode::flat;
    const std::vector<double> times = workspace.key_times();
    Bounds bounds = instance.bounds();
    for (size_t i = 0; i < effect.emitters.size(); ++i) {
        const EmitterDesc& emitter = effect.emitters[i];
        const glm::mat4 frame = parent_frame(effect, i, times) * own_transform(emitter, flat);
        std::vector<Polyline> paths = shape_outline(emitter, flat, workspace.preview.player.source_outlines());
        Polyline& points = paths.emplace_back(Polyline{emitter.position});
        for (const PathPointDesc& point : emitter.path.points) points.push_back(emitter.position + point.position);
        for (const Polyline& path : paths) {
            for (const glm::vec3& point : path) {
                const glm::vec3 placed = frame * glm::vec4(point, 1) * effect.scale;
                bounds = {glm::min(bounds.min, placed), glm::max(bounds.max, placed)};
            }
        }
    }
    frame_bounds(camera_, bounds, aspect_);
}

void ScenePane::draw_camera_menu(Workspace& workspace) {
    if (!begin_dropdown("scene.camera", tool_button("scene.camera", icon::camera, "Camera and distance LOD", show_lod)))
        return;
    const bool moved = camera_ != preset_camera_;
    if (menu_item("camera.reset", "Back to the preset's camera", {}, false, moved)) camera_ = preset_camera_;
    if (menu_item("camera.keep", "Keep this view in the preset", {}, false, moved))
        workspace.draft.preview.camera = rounded_camera(camera_);
    ImGui::Separator();
    if (menu_item("camera.front", "From the front")) look_from(camera_, {0, 0, 1});
    if (menu_item("camera.side", "From the side")) look_from(camera_, {1, 0, 0});
    if (menu_item("camera.top", "From above")) look_from(camera_, {0, 1, 0.02f});
    ImGui::Separator();
    if (menu_item("camera.lod", "Thin with distance", {}, show_lod)) show_lod = !show_lod;
    ImGui::EndPopup();
}

void ScenePane::draw_toolbar(Workspace& workspace) {
    icon_toggle("scene.grid", icon::grid, "Grid", workspace.settings.show_grid);
    tool("scene.gizmos", icon::gizmos, with_shortcut("Handles for the selected emitter", "handles"),
         workspace.settings.show_gizmos);
    const std::tuple<const char*, const Icon&, GizmoTool> tools[] = {{"move", icon::move, GizmoTool::move},
                                                                     {"turn", icon::turn, GizmoTool::turn},
                                                                     {"scale", icon::scale, GizmoTool::scale}};
    for (const auto& [key, glyph, choice] : tools)
        if (tool_button(std::string("scene.") + key, glyph, with_shortcut(caption(key), key),
                        workspace.settings.show_gizmos && gizmos_.tool == choice))
            use_tool(workspace, choice);
    tool("scene.turbulence", icon::arrows, "Turbulence of the selected emitter", show_turbulence);
    tool("scene.overdraw", icon::layers, "Overdraw: how many sprites cover each pixel", show_overdraw);
    tool("scene.compare", icon::compare, with_shortcut("Compare with the saved version", "compare_with_saved"),
         comparing);
    draw_background_menu(workspace.draft.preview);
    draw_motion_menu(workspace.draft);
    draw_camera_menu(workspace);
    if (tool_button("scene.frame", icon::frame, with_shortcut("Frame all", "frame_all"))) frame_all();
}

void ScenePane::follow_saved(const Workspace& workspace) {
    saved_.playing = false;
    if (saved_desc_ != workspace.document.saved())
        saved_.set_effect(saved_desc_.emplace(workspace.document.saved()), workspace.preview.build);
    if (saved_.time() != workspace.preview.player.time()) saved_.seek(workspace.preview.player.time());
    saved_.work(milliseconds_from_now(8));
}

void ScenePane::draw_picture(Workspace& workspace, Player& player, const EffectDesc& effect, const Box& box,
                             SceneView& view) {
    const float density = ImGui::GetIO().DisplayFramebufferScale.x;
    SceneFrame frame{.preview = effect.preview,
                     .size = glm::max(glm::vec2(box.width(), box.height()) * density, 1.0f),
                     .pixel_scale = density,
                     .overdraw = show_overdraw};
    frame.preview.camera = camera_;
    if (workspace.settings.show_grid) frame.grid = effect.mode;
    const std::vector<bool> visible = workspace.visibility.visible(effect);
    for (const TreeRow& row : tree_rows(effect))
        frame.visible.emplace_back(effect.emitters[row.emitter].name, visible[row.emitter]);

    player.set_distance(show_lod ? glm::length(camera_.position) : 0);
    out_of_date_ |= !view.update(renderer_, player, frame, milliseconds_from_now(drawing_milliseconds));
    view.draw(box);
    if (!view.error().empty()) draw_badge(box.at(0, 1) + ImVec2(6, -6), {0, 1}, view.error(), palette::danger);
    if (comparing) draw_badge(box.min + ImVec2(6, 6), {0, 0}, &view == &saved_view_ ? "A: saved" : "B: now");
}

void ScenePane::draw_overlays(Workspace& workspace, const Area& hit) {
    const EffectDesc& effect = workspace.draft;
    const MotionDesc& motion = effect.preview.motion;
    const Viewport still(camera_, hit.box);
    ImGui::PushClipRect(hit.box.min, hit.box.max, true);
    if (show_turbulence) {
        const EmitterDesc* emitter = workspace.selected_emitter();
        if (emitter && !emitter->turbulence.field.empty())
            draw_turbulence(effect, *emitter, still, camera_, workspace.preview.player.stats().clock);
        else
            draw_badge(hit.box.at(0.5f, 1) - ImVec2(0, 6), {0.5f, 1}, "Select an emitter that has turbulence",
                       palette::muted);
    }
    if (workspace.settings.show_gizmos) {
        Polyline path;
        for (int i = 0; motion.path != MotionPath::still && i <= 96; ++i)
            path.emplace_back(motion_transform(motion, effect.mode, motion.period * i / 96.0)[3]);
        still.draw_path(path, faded(palette::text, 0.25f));
        gizmos_.draw(workspace, hit, camera_, motion_transform(motion, effect.mode, workspace.preview.player.time()));
    }
    if (show_lod)
        draw_badge(hit.box.at(1, 1) - ImVec2(6, 6), {1, 1},
                   fmt::format("LOD at {:.1f} units", glm::length(camera_.position)));
    if (show_overdraw) draw_overdraw_legend(hit.box);
    ImGui::PopClipRect();
}

void ScenePane::draw(Workspace& workspace) {
    drawn_frame_ = ImGui::GetFrameCount();
    out_of_date_ = false;
    const EffectDesc& effect = workspace.document.desc();
    if (document_ != workspace.documents_opened() || preset_camera_ != effect.preview.camera || mode_ != effect.mode)
        camera_ = preset_camera_ = effect.preview.camera;
    if (document_ != workspace.documents_opened()) saved_desc_.reset();
    document_ = workspace.documents_opened();
    mode_ = effect.mode;

    if (effect.emitters.empty() && !comparing) {
        ImGui::PushTextWrapPos(ImGui::GetContentRegionMax().x - ImGui::GetFrameHeight()); // clear of the fold button
        if (!effect.description.empty()) text(effect.description, palette::muted);
        ImGui::PopTextWrapPos();
        if (ImGui::GetContentRegionAvail().y > 70)
            empty_state(workspace, PartKind::emitter, empty_canvas(), "Particles play here");
        return;
    }

    draw_toolbar(workspace);
    const float caption_height = description_height(effect.description);
    Area hit = canvas("scene.canvas", caption_height);
    if (comparing) {
        const float half = std::floor(hit.box.width() / 2) - 1;
        follow_saved(workspace);
        draw_picture(workspace, saved_, workspace.document.saved(), hit.box.inset(0, 0, hit.box.width() - half, 0),
                     saved_view_);
        hit.box = hit.box.inset(hit.box.width() - half, 0, 0, 0);
    }
    aspect_ = hit.box.width() / hit.box.height();
    if (const Instance* instance = workspace.preview.player.instance();
        instance && std::exchange(wants_framing_, false))
        frame_everything(workspace, *instance);
    out_of_date_ |= wants_framing_;
    const bool on_gizmo = workspace.settings.show_gizmos && gizmos_.has_mouse();
    navigate_camera(camera_, hit, hit.active && !hit.pressed && !on_gizmo, effect.mode == EffectMode::flat);
    draw_picture(workspace, workspace.preview.player, effect, hit.box, present_view_);
    draw_overlays(workspace, hit);
    if (caption_height > 0) wrapped_text(effect.description, palette::muted);
}

} // namespace hibana
