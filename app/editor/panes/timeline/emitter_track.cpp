#include "app/editor/panes/timeline/emitter_track.hpp"

#include "app/document/numbers.hpp"

namespace hibana {
namespace {

constexpr ImU32 selected_bar = IM_COL32(196, 116, 54, 255);
constexpr int most_runs = 400;      // in one track
constexpr float repeat_spacing = 5; // pixels; closer repeats of a burst share one mark

struct BarPainter {
    const Box& lane;
    const TimeAxis& axis;
    ImU32 color;

    void bar(double from, double to, float margin, float opacity) const {
        if (to > from)
            fill_box({{axis.x_of(from), lane.min.y + margin}, {axis.x_of(to), lane.max.y - margin}},
                     faded(color, opacity), 3);
    }
    void on(double from, double to, float opacity) const { bar(from, to, 3, opacity); }
    void tail(double from, double to) const { bar(from, to, 8.5f, 0.7f); }
};

// `marked` has an entry for each stretch of the lane that one small mark covers.
void draw_burst(const BurstDesc& burst, Interval run, double lifetime, const BarPainter& paint,
                std::vector<bool>& marked) {
    const TimeAxis& axis = paint.axis;
    const double first = run.min + burst.time;
    const bool fires = first < run.max;
    const double last =
        std::min(burst.cycles == 0 ? run.max : first + (burst.cycles - 1.0) * burst.interval, run.max - 1e-6);
    const double stride = burst.interval * std::ceil(repeat_spacing * axis.seconds_per_pixel() / burst.interval);
    const bool tails_join = lifetime >= burst.interval || stride > burst.interval;
    if (fires) paint.tail(first, (tails_join ? last : first) + lifetime);

    const double skipped = std::max(1.0, std::floor((axis.plot.x.min - first) / stride));
    for (double repeat = skipped; first + repeat * stride <= std::min(last + 1e-7, axis.plot.x.max); ++repeat) {
        const double time = first + repeat * stride;
        const auto slot = static_cast<size_t>(std::max(axis.x_of(time) - paint.lane.min.x, 0.0f) / repeat_spacing);
        if (slot >= marked.size() || marked[slot]) continue;
        marked[slot] = true;
        if (!tails_join) paint.tail(time, time + lifetime);
        draw_diamond({axis.x_of(time), paint.lane.centre().y}, 3.5f, palette::muted);
    }
    draw_diamond({axis.x_of(first), paint.lane.centre().y}, 6, palette::text, fires);
}

// Bursts with the same timing would be drawn over one another.
std::vector<BurstDesc> with_distinct_timing(const std::vector<BurstDesc>& bursts) {
    std::vector<BurstDesc> distinct;
    for (BurstDesc burst : bursts) {
        burst.count = 0;
        if (std::find(distinct.begin(), distinct.end(), burst) == distinct.end()) distinct.push_back(burst);
    }
    return distinct;
}

// Each time that the emitter is on: a bar, a thinner tail for its last particles' lives, and its bursts.
void draw_runs(const EmitterDesc& emitter, const EmitterSchedule& schedule, const BarPainter& paint) {
    const Interval shown = paint.axis.plot.x;
    const double period = emitter.loop && emitter.duration > 0 ? emitter.duration + emitter.pause : 0;
    const double last = std::min(schedule.cutoff, shown.max + 1);
    const bool steady = emits_steadily(emitter);
    std::vector<bool> marked(static_cast<size_t>(paint.lane.width() / repeat_spacing) + 1);
    double start = schedule.start;
    if (period > 0) start += period * std::max(0.0, std::floor((shown.min - start) / period) - 1);
    const std::vector<BurstDesc> bursts = with_distinct_timing(emitter.bursts);
    const int most = most_runs / static_cast<int>(1 + bursts.size() / 4);
    for (int run = 0; (run == 0 || start <= last) && run < most; start += period, ++run) {
        const double end = std::min(emitter.duration > 0 ? start + emitter.duration : last, last);
        if (steady && end > start) paint.tail(end, end + emitter.lifetime.max);
        paint.on(start, end, steady ? 0.85f : 0.16f);
        for (const BurstDesc& burst : bursts) draw_burst(burst, {start, end}, emitter.lifetime.max, paint, marked);
        if (period == 0) break;
    }
}

// Until the last particle of any descendant has died.
double end_of_branch(const EffectDesc& effect, size_t group, const TimeAxis& axis) {
    double end = axis.schedules[group].start + 16 * axis.seconds_per_pixel();
    for (const size_t member : with_descendants(effect, {&group, 1})) {
        const EmitterDesc& emitter = effect.emitters[member];
        if (!emitter.preset.empty()) return INFINITY;
        if (!emitter.is_group()) end = std::max(end, axis.schedules[member].births.max + emitter.lifetime.max);
    }
    return end;
}

float rounded_seconds(double seconds, double least) {
    return static_cast<float>(std::max(round_to_resolution(seconds, 1e-3), least));
}

} // namespace

void EmitterTracks::grab(const EmitterDesc& emitter, size_t index, const TimeAxis& axis) {
    grabbed_ = emitter;
    start_ = axis.schedules[index].start;
    const bool timed = emitter.duration > 0 && !emitter.is_group();
    const bool inside = axis.pointed() >= start_ && (!timed || axis.pointed() <= start_ + emitter.duration);
    target_ = inside ? DragTarget::delay : DragTarget::nothing;
    if (timed && axis.near_pointer(start_ + emitter.duration)) target_ = DragTarget::duration;
    for (size_t i = 0; i < emitter.bursts.size() && !emitter.is_group(); ++i) {
        if (!axis.near_pointer(start_ + emitter.bursts[i].time)) continue;
        target_ = DragTarget::burst;
        burst_ = i;
    }
    marks_.clear();
    for (const EmitterSchedule& other : axis.schedules)
        if (other.start != start_) marks_.insert(marks_.end(), {other.start, other.births.max});
}

void EmitterTracks::drag(EmitterDesc& emitter, const TimeAxis& axis) const {
    emitter = grabbed_;
    if (target_ == DragTarget::delay) {
        emitter.delay = rounded_seconds(grabbed_.delay + axis.dragged(start_, marks_) - start_, 0);
        drag_tooltip("Delay", emitter.delay);
    } else if (target_ == DragTarget::duration) {
        emitter.duration = rounded_seconds(axis.dragged(start_ + grabbed_.duration, marks_) - start_, 0.01);
        drag_tooltip("Duration", emitter.duration);
    } else {
        const double time =
            round_to_resolution(axis.dragged(start_ + grabbed_.bursts[burst_].time, marks_) - start_, 1e-3);
        std::string_view note = move_burst(emitter, burst_, time);
        if (emitter.duration > 0 && emitter.bursts[burst_].time >= emitter.duration)
            note = "It never fires: the duration ends first.";
        drag_tooltip("Burst at", emitter.delay + emitter.bursts[burst_].time, note);
    }
}

bool EmitterTracks::draw(Workspace& workspace, size_t index, const Area& lane, const TimeAxis& axis) {
    EmitterDesc& emitter = workspace.draft.emitters[index];
    const EmitterSchedule& schedule = axis.schedules[index];
    tooltip("Drag a bar to delay the emitter, its end to change the duration, or a diamond to move a burst.",
            std::isfinite(schedule.cutoff) ? "This shows its run under the first particle of its parent." : "");
    if (lane.pressed) grab(emitter, index, axis);
    const bool held = lane.active && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (held && target_ != DragTarget::nothing && grabbed_.name == emitter.name &&
        ImGui::IsMouseDragging(ImGuiMouseButton_Left))
        drag(emitter, axis);
    if (lane.hovered && emitter.duration > 0 && axis.near_pointer(schedule.start + emitter.duration))
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    if (!ImGui::IsRectVisible(lane.box.min, lane.box.max)) return false;

    const bool selected = workspace.selection.contains({PartKind::emitter, index});
    const BarPainter paint{lane.box, axis,
                           !emitter.enabled ? palette::control
                           : selected       ? selected_bar
                                            : palette::filled};
    fill_box(lane.box.inset(0, 1, 0, 1), palette::canvas, 3);
    if (emitter.is_group()) {
        paint.bar(schedule.start, end_of_branch(workspace.draft, index, axis), 6, 0.6f);
        paint.on(schedule.start, schedule.start + 4 * axis.seconds_per_pixel(), 1);
    } else {
        // Births that other particles cause: under later particles of the parent, or as a sub-emitter.
        if (std::isfinite(schedule.cutoff)) paint.on(schedule.births.min, schedule.births.max, 0.25f);
        if (const auto& span = schedule.triggered) {
            paint.on(span->min, std::max(span->max, span->min + 4 * axis.seconds_per_pixel()), 0.5f);
            paint.tail(span->max, span->max + emitter.lifetime.max);
        }
        if (!schedule.triggered || emits_steadily(emitter) || !emitter.bursts.empty())
            draw_runs(emitter, schedule, paint);
    }
    return held && target_ == DragTarget::nothing;
}

} // namespace hibana
