#include "app/editor/panes/timeline/timeline.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/panes/pane_controls.hpp"

namespace hibana {
namespace {

constexpr float track_height = 18;
constexpr ImU32 selected_bar = IM_COL32(196, 116, 54, 255);
constexpr int most_marks = 400; // in one track

float x_of(const Plot& scale, double time) { return scale.point(time, 0).x; }
bool near_pointer(const Plot& scale, double time) { return std::abs(x_of(scale, time) - ImGui::GetMousePos().x) < 6; }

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
        field("timeline.time", time, {{0, 600}, {0, duration}, "s"}, 78, "The moment on show")) {
        player.playing = false;
        player.seek(time);
    }
    field("timeline.speed", player.speed, {{0.01, 8}, {0.05, 4}, "× speed", false, true}, 104, "Playing speed");
    NumberStyle length = NumberStyle::of(*table_of<PreviewDesc>().find("duration"));
    length.unit = "s long";
    field("timeline.length", duration, length, 92, "The timeline's length");
}

void draw_burst(const Box& lane, float x, bool repeat) {
    const float y = lane.centre().y;
    const float reach = repeat ? 3.5f : 6;
    ImGui::GetWindowDrawList()->AddQuadFilled({x, y - reach}, {x + reach, y}, {x, y + reach}, {x - reach, y},
                                              repeat ? palette::muted : palette::text);
}

// Each time that the emitter is on: a bar, a thinner tail for its last particles' lives, and its bursts.
void draw_spans(const EmitterDesc& emitter, const Box& lane, const Plot& scale, ImU32 color) {
    const double period = emitter.loop && emitter.duration > 0 ? emitter.duration + emitter.pause : 0;
    const bool streams = emitter.rate > 0 || emitter.rate_per_distance > 0;
    double start = emitter.delay - emitter.prewarm;
    if (period > 0) start += period * std::max(0.0, std::floor((scale.x.min - start) / period) - 1);
    const auto bar = [&](double from, double to, float margin, float opacity) {
        fill_box({{x_of(scale, from), lane.min.y + margin}, {x_of(scale, to), lane.max.y - margin}},
                 faded(color, opacity), 3);
    };
    for (int marks = 0; start <= scale.x.max && marks < most_marks; start += period, ++marks) {
        const double end = emitter.duration > 0 ? start + emitter.duration : scale.x.max + 1;
        if (streams) bar(end, end + emitter.lifetime.max, 8, 0.6f);
        bar(start, end, 3, streams ? 0.8f : 0.16f);
        for (const BurstDesc& burst : emitter.bursts) {
            const double first = start + burst.time;
            double cycle = burst.cycles == 1 ? 0 : std::max(0.0, std::floor((scale.x.min - first) / burst.interval));
            for (; (burst.cycles == 0 || cycle < burst.cycles) && marks < most_marks; ++cycle, ++marks) {
                const double time = first + cycle * burst.interval;
                if (time >= end || time > scale.x.max) break;
                bar(time, time + emitter.lifetime.max, 8, 0.6f);
                draw_burst(lane, x_of(scale, time), cycle > 0);
            }
        }
        if (period == 0) break;
    }
}

} // namespace

void step_frames(Player& player, int frames) {
    player.playing = false;
    player.seek((std::round(player.time() / Player::frame_seconds) + frames) * Player::frame_seconds);
}

void Timeline::scrub(Player& player, const Area& hit, const Plot& scale) {
    if (!hit.active || drag_target_ != DragTarget::playhead) return;
    const double frame = std::round(scale.x_at(ImGui::GetMousePos().x) / Player::frame_seconds);
    const double time = std::clamp(frame * Player::frame_seconds, page_.min, page_.max);
    player.playing = false;
    if (time != player.time()) player.seek(time);
}

void Timeline::draw_ruler(Workspace& workspace, const Area& hit, const Plot& scale) {
    Player& player = workspace.preview.player;
    const bool at_start = player.looping && near_pointer(scale, player.loop.min);
    const bool at_end = player.looping && near_pointer(scale, player.loop.max);
    if (hit.pressed)
        drag_target_ = at_end ? DragTarget::loop_end : at_start ? DragTarget::loop_start : DragTarget::playhead;
    if (hit.hovered && (at_start || at_end)) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    const double pointed =
        std::clamp(round_to_resolution(scale.x_at(ImGui::GetMousePos().x), 0.01), page_.min, page_.max);
    if (hit.active && drag_target_ == DragTarget::loop_start)
        player.loop.min = std::max(0.0, std::min(pointed, player.loop.max - 0.05));
    if (hit.active && drag_target_ == DragTarget::loop_end) player.loop.max = std::max(pointed, player.loop.min + 0.05);
    scrub(player, hit, scale);

    fill_box(hit.box, palette::heading, 3);
    ImGui::PushClipRect(hit.box.min, hit.box.max, true);
    if (player.looping) {
        const Box range{{x_of(scale, player.loop.min), hit.box.min.y}, {x_of(scale, player.loop.max), hit.box.max.y}};
        fill_box(range, faded(palette::cool, 0.2f));
        for (const float side : {0.0f, 1.0f})
            fill_box({range.at(side, 0) - ImVec2(2, 0), range.at(side, 1) + ImVec2(2, 0)}, palette::cool, 2);
        probe_box("timeline.loop_end", Box::around(range.at(1, 0.5f), 3));
    }
    const double step = tick_step(page_.max - page_.min, scale.box.width(), 54);
    for (const double time : ticks(page_, step / 5))
        fill_box(
            {{std::round(x_of(scale, time)), hit.box.max.y - 4}, {std::round(x_of(scale, time)) + 1, hit.box.max.y}},
            palette::faint);
    for (const double time : ticks(page_, step)) {
        const std::string label = format_number(time);
        const float x = std::clamp(x_of(scale, time) - text_width(label) / 2, hit.box.min.x,
                                   std::max(hit.box.min.x, hit.box.max.x - text_width(label)));
        draw_text({x, hit.box.min.y + 1}, label, palette::muted);
    }
    ImGui::PopClipRect();
}

void Timeline::drag_track(EmitterDesc& emitter, const Area& hit, const Plot& scale) {
    const double start = emitter.delay - emitter.prewarm;
    if (hit.pressed) {
        const double pointed = scale.x_at(ImGui::GetMousePos().x);
        const bool inside = pointed >= start && (emitter.duration == 0 || pointed <= start + emitter.duration);
        drag_target_ = inside ? DragTarget::span : DragTarget::playhead;
        if (emitter.duration > 0 && near_pointer(scale, start + emitter.duration)) drag_target_ = DragTarget::span_end;
        for (size_t i = 0; i < emitter.bursts.size(); ++i) {
            if (!near_pointer(scale, start + emitter.bursts[i].time)) continue;
            drag_target_ = DragTarget::burst;
            burst_ = i;
        }
    }
    if (!hit.active || drag_target_ == DragTarget::playhead ||
        (drag_target_ == DragTarget::burst && burst_ >= emitter.bursts.size()))
        return;
    float& value = drag_target_ == DragTarget::burst  ? emitter.bursts[burst_].time
                   : drag_target_ == DragTarget::span ? emitter.delay
                                                      : emitter.duration;
    if (hit.pressed) grabbed_value_ = value;
    if (!ImGui::IsMouseDragging(ImGuiMouseButton_Left)) return;
    const double per_pixel = (page_.max - page_.min) / scale.box.width();
    const double moved = round_to_resolution(grabbed_value_ + ImGui::GetMouseDragDelta().x * per_pixel, 4 * per_pixel);
    value = static_cast<float>(std::max(moved, drag_target_ == DragTarget::span_end ? 0.01 : 0));
    ImGui::SetTooltip("%s %s s",
                      drag_target_ == DragTarget::burst  ? "Burst at"
                      : drag_target_ == DragTarget::span ? "Delay"
                                                         : "Duration",
                      format_number(value).c_str());
}

void Timeline::draw_track(Workspace& workspace, size_t index, const Plot& scale) {
    EmitterDesc& emitter = workspace.draft.emitters[index];
    const Part part{PartKind::emitter, index};
    const bool selected = workspace.selection.primary() == part;
    const Area label =
        area("track." + emitter.name + ".label", {scale.box.min.x - 8 - ImGui::GetCursorScreenPos().x, track_height});
    draw_text_in(label.box.inset(2, 0, 4, 0), emitter.name, selected ? palette::accent : palette::muted);
    ImGui::SameLine(0, 0);
    const Area lane = area("track." + emitter.name, {scale.box.width() + 16, track_height});
    tooltip("Drag a bar to delay the emitter, its end to change the duration, or a diamond to move a burst.");
    if (label.pressed || lane.pressed) workspace.selection.select(part);
    drag_track(emitter, lane, scale);
    scrub(workspace.preview.player, lane, scale);

    fill_box(lane.box.inset(0, 1, 0, 1), palette::canvas, 3);
    ImGui::PushClipRect(lane.box.min, lane.box.max, true);
    draw_spans(emitter, lane.box, scale,
               !emitter.enabled ? palette::control
               : selected       ? selected_bar
                                : palette::filled);
    ImGui::PopClipRect();
}

void Timeline::draw(Workspace& workspace) {
    Player& player = workspace.preview.player;
    draw_transport(workspace);
    const double length = workspace.draft.preview.duration;
    player.loop = {std::min(player.loop.min, length - 0.05), std::min(player.loop.max, length)};
    if (player.time() < page_.min || player.time() > page_.max || std::abs(page_.max - page_.min - length) > 1e-6 ||
        player.looping) {
        const double first = player.looping ? 0 : std::floor(player.time() / length) * length;
        page_ = {first, first + length};
    }

    const float labels = std::min(96.0f, ImGui::GetContentRegionAvail().x * 0.22f);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + labels);
    const Area ruler = area("timeline.ruler", {ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ScrollbarSize, 22});
    const Plot scale{ruler.box.inset(8, 0, 8, 0), page_, {0, 1}};
    probe_box("timeline.scale", scale.box);
    draw_ruler(workspace, ruler, scale);
    const float playhead = std::round(x_of(scale, player.time()));
    const auto draw_playhead = [&](float top, float bottom) {
        if (playhead <= ruler.box.max.x) fill_box({{playhead - 1, top}, {playhead + 1, bottom}}, palette::text);
    };
    draw_playhead(ruler.box.min.y, ruler.box.max.y + 4);

    ImGui::BeginChild("tracks");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    for (size_t i = 0; i < workspace.draft.emitters.size(); ++i) draw_track(workspace, i, scale);
    draw_playhead(ImGui::GetWindowPos().y, ImGui::GetCursorScreenPos().y);
    ImGui::PopStyleVar();
    ImGui::EndChild();
}

} // namespace hibana
