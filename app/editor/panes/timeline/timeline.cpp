#include "app/editor/panes/timeline/timeline.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/panes/pane_controls.hpp"

namespace hibana {
namespace {

constexpr float least_curves_height = 270; // of the pane, when the curve editor opens

void draw_transport(Workspace& workspace) {
    Player& player = workspace.preview.player;
    if (icon_button("timeline.restart", icon::restart, with_shortcut("Restart", "restart"))) player.seek(0);
    if (tool_button("timeline.previous", icon::previous, with_shortcut("One frame back", "one_frame_back")))
        step_frames(player, -1);
    if (tool_button("timeline.play", player.playing ? icon::pause : icon::play, with_shortcut("Play or pause", "play"),
                    true))
        player.playing = !player.playing;
    if (tool_button("timeline.next", icon::next, with_shortcut("One frame on", "one_frame_on"))) step_frames(player, 1);
    tool("timeline.loop", icon::loop, with_shortcut("Loop a range; drag its ends on the ruler", "loop"),
         player.looping);

    const auto field = [](const char* name, auto& value, const NumberStyle& style, float width, const char* help) {
        same_line_if_room(width);
        const bool changed = number_field(name, value, style, width);
        tooltip(help);
        return changed;
    };
    float& duration = workspace.draft.preview.duration;
    if (double time = round_to_resolution(player.time(), 0.01);
        field("timeline.time", time, {.limits = {0, 600}, .slider = {0, duration}, .unit = "s", .rounded = true}, 62,
              "The moment on show")) {
        player.playing = false;
        player.seek(time);
    }
    field("timeline.speed", player.speed, {{0.01, 8}, {0.05, 4}, "× speed", false, true}, 88,
          "Playing speed, in the editor only");
    NumberStyle length = NumberStyle::of(*table_of<PreviewDesc>().find("duration"));
    length.unit = "s long";
    field("timeline.length", duration, length, 84, "The timeline's length");
}

void draw_playhead(const TimeAxis& axis, float top, float bottom) {
    const float x = std::round(axis.x_of(axis.playhead));
    if (x >= axis.plot.box.min.x - 8 && x <= axis.plot.box.max.x + 8)
        fill_box({{x - 1, top}, {x + 1, bottom}}, palette::text);
}

void select_by_press(Selection& selection, size_t emitter) {
    if (ImGui::GetIO().KeyCtrl) selection.toggle({PartKind::emitter, emitter});
    else selection.select({PartKind::emitter, emitter});
}

// Runs `draw` with a lane beside the last label, and clipped to it.
template <class Draw>
void with_lane(const std::string& name, const TimeAxis& axis, float height, const Draw& draw) {
    ImGui::SameLine(0, 0);
    const Area lane = area(name, {axis.plot.box.width() + 16, height}, left_and_right);
    ImGui::PushClipRect(lane.box.min, lane.box.max, true);
    draw(lane);
    ImGui::PopClipRect();
}

// A row that was pressed in the timeline itself stays under the mouse.
void reveal_row(const Box& row) {
    if (ImGui::IsAnyItemActive() && ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) return;
    const float top = ImGui::GetWindowPos().y;
    if (row.min.y < top || row.max.y > top + ImGui::GetWindowHeight()) ImGui::SetScrollHereY(0.2f);
}

} // namespace

void step_frames(Player& player, int frames) {
    player.playing = false;
    player.seek((std::round(player.time() / Player::frame_seconds) + frames) * Player::frame_seconds);
}

void Timeline::draw_tools(Workspace& workspace) {
    if (tool_button("timeline.fit", icon::fit, "Show the timeline's whole length", ruler_.is_zoomed())) ruler_.fit();
    tool("timeline.snap", icon::snap, "Snap to the ruler, the playhead and other keys. Shift inverts it.",
         workspace.settings.snap);
    tool("timeline.curves", icon::wave, with_shortcut("Curve editor", "curves"), show_curves);
    constexpr float ease_width = 132;
    ImGui::SameLine(0, 3);
    if (ImGui::GetContentRegionAvail().x >= ease_width) selected_ease_field(workspace, "timeline.ease", ease_width);
    else ImGui::NewLine(); // a key's menu has it too
}

void Timeline::draw_emitter_label(Workspace& workspace, const TreeRow& row, float width) {
    const EmitterDesc& emitter = workspace.draft.emitters[row.emitter];
    const Part part{PartKind::emitter, row.emitter};
    const std::string name = "track." + emitter.name;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    if (row.descendants > 0 || !emitter.animation.empty())
        fold_switch(workspace.visibility, emitter.name, name + ".fold", corner + ImVec2(tree_indent(row.depth), 0),
                    track_height);
    ImGui::SetCursorScreenPos(corner);
    const Area label = area(name + ".label", {width, track_height});
    if (label.pressed) select_by_press(workspace.selection, row.emitter);
    if (part == workspace.selection.primary() && std::exchange(revealed_, part) != part) reveal_row(label.box);
    draw_text_in(label.box.inset(tree_indent(row.depth) + fold_switch_width, 0, 4, 0), emitter.name,
                 workspace.selection.contains(part) ? palette::accent : palette::muted);
}

void Timeline::draw_animation_label(Workspace& workspace, KeyRef animation, int depth, float width) {
    const EmitterDesc& emitter = workspace.draft.emitters[animation.emitter];
    const AnimationDesc& keyed = emitter.animation[animation.animation];
    const Area label = area("track." + emitter.name + "." + keyed.target + ".label", {width, track_height});
    tooltip(caption(keyed.target), "Click to select its keys, and double-click for its curve.");
    if (show_curves && animation == curve_) fill_box(label.box.inset(0, 0, 3, 0), palette::selected, 3);
    draw_text_in(label.box.inset(tree_indent(depth) + fold_switch_width + 7, 0, 4, 0), caption(keyed.target),
                 faded(palette::keyframe, 0.8f));
    if (label.double_clicked()) workspace.curve_request = animation;
    if (!label.pressed) return;
    curve_ = animation;
    workspace.selection.select({PartKind::emitter, animation.emitter});
    for (; animation.key < keyed.keys.size() && !show_curves; ++animation.key)
        workspace.selection.keys.push_back(animation);
}

void Timeline::draw_tracks(Workspace& workspace, const Plot& scale, const TimeAxis& axis) {
    const ImGuiIO& io = ImGui::GetIO();
    ImGui::BeginChild("tracks", {0, 0}, 0, io.KeyCtrl || io.KeyShift ? ImGuiWindowFlags_NoScrollWithMouse : 0);
    probe_box("timeline.rows", {ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    const float labels = axis.plot.box.min.x - 8 - ImGui::GetCursorScreenPos().x;
    for (const TreeRow& row : workspace.visibility.listed_rows(workspace.draft)) {
        const EmitterDesc& emitter = workspace.draft.emitters[row.emitter];
        const std::string name = "track." + emitter.name;
        draw_emitter_label(workspace, row, labels);
        with_lane(name, axis, track_height, [&](const Area& lane) {
            if (lane.pressed) select_by_press(workspace.selection, row.emitter);
            if (emitters_.draw(workspace, row.emitter, lane, axis)) ruler_.scrub(workspace.preview.player, scale);
        });
        if (workspace.visibility.folded.contains(emitter.name)) continue;
        for (KeyRef animation{row.emitter}; animation.animation < emitter.animation.size(); ++animation.animation) {
            draw_animation_label(workspace, animation, row.depth, labels);
            with_lane(name + "." + emitter.animation[animation.animation].target, axis, track_height,
                      [&](const Area& lane) { draw_key_track(workspace, animation, lane, axis, keys_); });
        }
    }
    draw_playhead(axis, ImGui::GetWindowPos().y, ImGui::GetCursorScreenPos().y);
    keys_.finish(workspace);
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

// It follows the selected key, and else stays within the selected emitter if that has keys.
void Timeline::choose_curve(Workspace& workspace) {
    const EmitterDesc* emitter = workspace.selected_emitter();
    const size_t index = workspace.selection.primary().index;
    if (!workspace.selection.keys.empty()) curve_ = workspace.selection.keys.back();
    else if (emitter && !emitter->animation.empty() && curve_.emitter != index) curve_ = {index};
    curve_.key = 0;
    for (size_t i = 0; i < workspace.draft.emitters.size() && !key_exists(workspace.draft, curve_); ++i) curve_ = {i};
}

void Timeline::draw_curves(Workspace& workspace, const TimeAxis& axis) {
    choose_curve(workspace);
    const ImVec2 corner = ImGui::GetCursorScreenPos(), room = ImGui::GetContentRegionAvail();
    if (!key_exists(workspace.draft, curve_))
        return draw_text_in({corner, corner + room},
                            "Nothing has keys yet. Right-click a value in the inspector to add one.", palette::faint,
                            0.5f);

    ImGui::BeginChild("curves", {axis.plot.box.min.x - 8 - corner.x, 0});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (const TreeRow& row : tree_rows(workspace.draft)) {
        const EmitterDesc& emitter = workspace.draft.emitters[row.emitter];
        if (emitter.animation.empty()) continue;
        draw_text_in(
            area("curves." + emitter.name, {ImGui::GetContentRegionAvail().x, track_height}).box.inset(4, 0, 4, 0),
            emitter.name, palette::muted);
        for (KeyRef animation{row.emitter}; animation.animation < emitter.animation.size(); ++animation.animation)
            draw_animation_label(workspace, animation, 0, ImGui::GetContentRegionAvail().x);
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    with_lane("curve.canvas", axis, room.y, [&](const Area& lane) {
        curve_view_.draw(workspace, curve_, lane, axis, keys_);
        draw_playhead(axis, lane.box.min.y, lane.box.max.y);
        keys_.finish(workspace);
    });
}

void Timeline::draw(Workspace& workspace) {
    if (const auto wanted = std::exchange(workspace.curve_request, {})) {
        curve_ = *wanted;
        show_curves = true;
        std::erase_if(workspace.selection.keys, [&](const KeyRef& key) {
            return key.emitter != curve_.emitter || key.animation != curve_.animation;
        });
    }
    draw_transport(workspace);
    draw_tools(workspace);
    float& height = workspace.settings.timeline_height;
    if (!std::exchange(showed_curves_, show_curves) && show_curves) height = std::max(height, least_curves_height);

    const float labels = std::floor(std::min(150.0f, ImGui::GetContentRegionAvail().x * 0.22f));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + labels);
    const Plot scale = ruler_.draw(workspace, ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize);
    const double rate = workspace.draft.time_scale;
    const TimeAxis axis{{scale.box, {scale.x.min * rate, scale.x.max * rate}, scale.y},
                        emitter_schedules(workspace.draft),
                        workspace.preview.player.time() * rate,
                        workspace.settings.snap};
    draw_playhead(axis, scale.box.min.y, scale.box.max.y + 4);

    const Box lanes{scale.box.at(0, 1) - ImVec2(8, 0), ImGui::GetWindowPos() + ImGui::GetWindowSize()};
    if (show_curves) draw_curves(workspace, axis);
    else draw_tracks(workspace, scale, axis);
    ruler_.navigate(scale, lanes, !show_curves);
}

} // namespace hibana
