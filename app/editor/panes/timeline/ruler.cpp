#include "app/editor/panes/timeline/ruler.hpp"

#include "app/document/numbers.hpp"

namespace hibana {
namespace {

constexpr Interval span_limits{0.1, 600};

void draw_ticks(const Box& box, const Plot& scale) {
    const double step = tick_step(scale.x.max - scale.x.min, scale.box.width(), 54);
    for (const double time : ticks(scale.x, step / 5)) {
        const float x = std::round(scale.point(time, 0).x);
        fill_box({{x, box.max.y - 4}, {x + 1, box.max.y}}, palette::faint);
    }
    for (const double time : ticks(scale.x, step)) {
        const std::string label = format_number(time);
        const float last = std::max(box.min.x, box.max.x - text_width(label));
        draw_text({std::clamp(scale.point(time, 0).x - text_width(label) / 2, box.min.x, last), box.min.y + 1}, label,
                  palette::muted);
    }
}

} // namespace

void Ruler::follow_playhead(const Workspace& workspace) {
    const Player& player = workspace.preview.player;
    const double time = player.time();
    const bool moved = std::exchange(followed_time_, time) != time;
    const bool outside = time < shown_.min - 1e-9 || time > shown_.max + 1e-9;
    if (std::exchange(document_, workspace.documents_opened()) != workspace.documents_opened()) zoomed_ = false;
    if (zoomed_) {
        // While playing, a view that was chosen by hand stays, so that it can be worked in.
        const double span = shown_.max - shown_.min, first = std::max(time - span / 2, 0.0);
        if (outside && moved && !player.playing) shown_ = {first, first + span};
        return;
    }
    const double length = workspace.draft.preview.duration;
    const double first = player.looping || time <= length ? 0 : (std::ceil(time / length) - 1) * length;
    if (!ImGui::IsAnyMouseDown() || std::abs(shown_.max - shown_.min - length) > 1e-6) shown_ = {first, first + length};
}

void Ruler::navigate(const Plot& scale, const Box& region, bool wheel_scrolls) {
    const ImGuiIO& io = ImGui::GetIO();
    const bool over =
        region.contains(io.MousePos) &&
        ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
    panning_ = ImGui::IsMouseDown(ImGuiMouseButton_Middle) &&
               (panning_ || (over && ImGui::IsMouseClicked(ImGuiMouseButton_Middle)));
    double span = shown_.max - shown_.min, first = shown_.min;
    if (panning_) first -= io.MouseDelta.x / scale.box.width() * span;
    if (over) first -= (io.MouseWheelH + (io.KeyShift ? io.MouseWheel : 0)) * span / 10;
    if (over && !io.KeyShift && io.MouseWheel != 0 && (io.KeyCtrl || !wheel_scrolls)) {
        const double held = scale.x_at(io.MousePos.x),
                     zoomed = std::clamp(span * std::pow(0.8, io.MouseWheel), span_limits.min, span_limits.max);
        first = held - (held - first) * zoomed / span;
        span = zoomed;
    }
    if (first == shown_.min && span == shown_.max - shown_.min) return;
    first = std::clamp(first, 0.0, span_limits.max);
    shown_ = {first, first + span};
    zoomed_ = true;
}

void Ruler::scrub(Player& player, const Plot& scale) const {
    const double frame = std::round(scale.x_at(ImGui::GetMousePos().x) / Player::frame_seconds);
    const double time = std::clamp(frame * Player::frame_seconds, shown_.min, shown_.max);
    player.playing = false;
    if (time != player.time()) player.seek(time);
}

void Ruler::drag(Workspace& workspace, const Area& hit, const Plot& scale) {
    Player& player = workspace.preview.player;
    float& stop = workspace.draft.preview.stop_time;
    const auto near = [&](double time) { return std::abs(scale.point(time, 0).x - ImGui::GetMousePos().x) < 6; };
    const DragTarget pointed = player.looping && near(player.loop.max)   ? DragTarget::loop_end
                               : player.looping && near(player.loop.min) ? DragTarget::loop_start
                               : stop > 0 && near(stop)                  ? DragTarget::stop
                                                                         : DragTarget::playhead;
    if (hit.pressed) target_ = pointed;
    if (hit.hovered && pointed != DragTarget::playhead) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (!hit.active) return;
    const double time =
        std::clamp(round_to_resolution(scale.x_at(ImGui::GetMousePos().x), 0.01), shown_.min, shown_.max);
    switch (target_) {
    case DragTarget::playhead: return scrub(player, scale);
    case DragTarget::loop_start: player.loop.min = std::max(0.0, std::min(time, player.loop.max - 0.05)); return;
    case DragTarget::loop_end: player.loop.max = std::max(time, player.loop.min + 0.05); return;
    case DragTarget::stop: stop = static_cast<float>(std::clamp(time, 0.01, span_limits.max));
    }
}

Plot Ruler::draw(Workspace& workspace, float width) {
    Player& player = workspace.preview.player;
    const PreviewDesc& preview = workspace.draft.preview;
    player.loop = {std::min(player.loop.min, preview.duration - 0.05),
                   std::min<double>(player.loop.max, preview.duration)};
    follow_playhead(workspace);

    const Area hit = area("timeline.ruler", {width, 22});
    tooltip("Drag to scrub. The wheel zooms, and the middle button pans.");
    Plot scale{hit.box.inset(8, 0, 8, 0), shown_, {0, 1}};
    navigate(scale, hit.box, false);
    scale.x = shown_;
    probe_box("timeline.scale", scale.box);
    probe_value("timeline.from", shown_.min);
    probe_value("timeline.to", shown_.max);
    drag(workspace, hit, scale);

    const auto column = [&](double from, double to) {
        return Box{{scale.point(from, 0).x, hit.box.min.y}, {scale.point(to, 0).x, hit.box.max.y}};
    };
    fill_box(hit.box, palette::heading, 3);
    ImGui::PushClipRect(hit.box.min, hit.box.max, true);
    if (player.looping) {
        fill_box(column(player.loop.min, player.loop.max), faded(palette::cool, 0.2f));
        for (const double end : {player.loop.min, player.loop.max})
            fill_box(column(end, end).inset(-2, 0, -2, 0), palette::cool, 2);
        probe_box("timeline.loop_end", Box::around(column(player.loop.max, player.loop.max).centre(), 3));
    }
    if (preview.stop_time > 0)
        fill_box(column(preview.stop_time, preview.stop_time).inset(-2, 0, -2, 0), palette::danger, 2);
    draw_ticks(hit.box, scale);
    ImGui::PopClipRect();
    return scale;
}

} // namespace hibana
