#include "app/editor/panes/timeline/key_track.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/widgets/color_field.hpp"

namespace hibana {
namespace {

size_t component_count(const AnimationDesc& animation) {
    size_t count = 1;
    for (const Keyframe& key : animation.keys) count = std::max<size_t>(count, key.size);
    return count;
}

ImU32 component_color(size_t component, size_t count) {
    return count < 3 ? palette::keyframe : component < 3 ? palette::axes[component] : palette::text;
}

// With room for overshoot, and for dragging a key further.
Interval value_range(const AnimationDesc& animation) {
    constexpr int samples = 64;
    Interval range{INFINITY, -INFINITY};
    const auto include = [&](double time) {
        const std::array<float, 4> value = animation.at(time);
        for (size_t i = 0; i < component_count(animation); ++i)
            range = {std::min<double>(range.min, value[i]), std::max<double>(range.max, value[i])};
    };
    for (const Keyframe& key : animation.keys) include(key.time);
    for (int i = 0; i < samples; ++i)
        include(std::lerp<double>(animation.keys.front().time, animation.keys.back().time, i / double{samples}));
    const double margin = range.max > range.min ? (range.max - range.min) * 0.12 : std::max(std::abs(range.max), 1.0);
    return {range.min - margin, range.max + margin};
}

// The time axis, counted from the emitter's start.
Plot local_plot(const TimeAxis& axis, size_t emitter, float top, float bottom, Interval values) {
    const double start = axis.schedules[emitter].start;
    return {{{axis.plot.box.min.x, top}, {axis.plot.box.max.x, bottom}},
            {axis.plot.x.min - start, axis.plot.x.max - start},
            values};
}

void draw_components(const AnimationDesc& animation, const Plot& plot, float opacity, float thickness) {
    const size_t count = component_count(animation);
    for (size_t i = 0; i < count; ++i)
        plot.draw_function([&](double time) { return animation.at(time)[i]; }, plot.x,
                           faded(component_color(i, count), opacity), thickness);
}

void draw_color_band(const AnimationDesc& animation, const Plot& plot) {
    constexpr int strips = 96;
    for (int i = 0; i < strips; ++i) {
        const std::array<float, 4> value = animation.at(std::lerp(plot.x.min, plot.x.max, (i + 0.5) / strips));
        fill_box(
            {plot.box.at(static_cast<float>(i) / strips, 0.2f), plot.box.at(static_cast<float>(i + 1) / strips, 0.8f)},
            packed({value[0], value[1], value[2], value[3]}));
    }
}

void draw_keys(const Workspace& workspace, std::span<const KeyEditing::Handle> handles) {
    for (const KeyEditing::Handle& handle : handles) {
        const bool selected = is_selected(workspace, handle.key);
        const EmitterDesc& emitter = workspace.draft.emitters[handle.key.emitter];
        draw_diamond(handle.at, selected ? 8 : 6.5f, palette::gap);
        draw_diamond(handle.at, selected ? 6.5f : 5, selected ? IM_COL32_WHITE : palette::keyframe);
        if (handle.component <= 0)
            probe_box("key." + emitter.name + "." + emitter.animation[handle.key.animation].target + "." +
                          std::to_string(handle.key.key),
                      Box::around(handle.at, 4));
    }
}

// Those of the Bézier that looks like this easing, where there is one.
std::optional<std::array<float, 4>> bezier_handles(const Ease& ease) {
    if (ease.type == EaseType::linear) return std::array{0.33f, 0.33f, 0.67f, 0.67f};
    if (ease.type == EaseType::smooth) return std::array{0.33f, 0.0f, 0.67f, 1.0f};
    return ease.type == EaseType::bezier ? std::optional(ease.handles) : std::nullopt;
}

} // namespace

void draw_key_track(Workspace& workspace, KeyRef animation, const Area& lane, const TimeAxis& axis,
                    KeyEditing& editing) {
    const AnimationDesc& keyed = workspace.draft.emitters[animation.emitter].animation[animation.animation];
    const Plot plot = local_plot(axis, animation.emitter, lane.box.min.y + 1, lane.box.max.y - 1, value_range(keyed));
    std::vector<KeyEditing::Handle> handles;
    for (animation.key = 0; animation.key < keyed.keys.size(); ++animation.key)
        handles.push_back({animation, {plot.point(keyed.keys[animation.key].time, 0).x, lane.box.centre().y}});

    tooltip("Drag keys, or a box round them. Double-click to add one; right-click one for its value and easing.");
    if (ImGui::IsRectVisible(lane.box.min, lane.box.max)) {
        fill_box(lane.box.inset(0, 1, 0, 1), faded(palette::canvas, 0.55f), 3);
        if (component_count(keyed) == 4) draw_color_band(keyed, plot);
        else draw_components(keyed, plot, 0.45f, 1);
    }
    draw_keys(workspace, handles);
    editing.handle_input(workspace, lane, axis, animation, handles);
}

bool CurveView::drag_ease_handles(Workspace& workspace, const Area& canvas, const Plot& plot, size_t component) {
    if (!canvas.active) dragged_handle_ = -1;
    const KeyRef ref = workspace.selection.keys.back();
    const KeyRef next{ref.emitter, ref.animation, ref.key + 1};
    if (!key_exists(workspace.draft, next)) return false;
    Keyframe& from = keyframe_of(workspace.draft, ref);
    const Keyframe& to = keyframe_of(workspace.draft, next);
    auto handles = bezier_handles(from.ease);
    const double span = double{to.time} - from.time, rise = double{to.component(component)} - from.component(component);
    if (!handles || span <= 0 || rise == 0) return false;

    const auto point = [&](double x, double y) {
        return plot.point(from.time + x * span, from.component(component) + y * rise);
    };
    const ImVec2 pointer = ImGui::GetMousePos();
    for (size_t end = 0; end < 2; ++end) {
        const ImVec2 arm[] = {point(static_cast<double>(end), static_cast<double>(end)),
                              point((*handles)[2 * end], (*handles)[2 * end + 1])};
        const bool hot = canvas.hovered && length(arm[1] - pointer) < 7 && length(arm[0] - pointer) > 5;
        if (hot && canvas.pressed && ImGui::IsMouseDown(ImGuiMouseButton_Left)) dragged_handle_ = static_cast<int>(end);
        draw_polyline(arm, faded(palette::violet, 0.7f), 1);
        draw_handle(arm[1], palette::violet, hot || dragged_handle_ == static_cast<int>(end));
        probe_box("curve.handle." + std::to_string(end), Box::around(arm[1], 4));
    }
    if (dragged_handle_ < 0 || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) return dragged_handle_ >= 0;
    const size_t first = dragged_handle_ ? 2 : 0;
    const double y = (plot.y_at(pointer.y) - from.component(component)) / rise;
    (*handles)[first] =
        static_cast<float>(std::clamp(round_to_resolution((plot.x_at(pointer.x) - from.time) / span, 0.01), 0.0, 1.0));
    (*handles)[first + 1] =
        std::clamp(static_cast<float>(round_to_resolution(y, 0.01)), -ease_handle_limit, ease_handle_limit);
    from.ease = {EaseType::bezier, *handles};
    return true;
}

void CurveView::draw(Workspace& workspace, KeyRef animation, const Area& canvas, const TimeAxis& axis,
                     KeyEditing& editing) {
    const AnimationDesc& keyed = workspace.draft.emitters[animation.emitter].animation[animation.animation];
    if (!canvas.active) values_ = value_range(keyed);
    const Plot plot = local_plot(axis, animation.emitter, canvas.box.min.y + 4, canvas.box.max.y - 4, values_);
    fill_box(canvas.box, palette::canvas, 3);
    for (const double value : ticks(values_, tick_step(values_.max - values_.min, plot.box.height(), 24))) {
        const float y = std::round(plot.point(0, value).y);
        const std::string label = format_number(value, 4);
        fill_box({{canvas.box.min.x, y}, {canvas.box.max.x, y + 1}},
                 value == 0 ? faded(palette::text, 0.22f) : palette::rule);
        draw_text({canvas.box.max.x - text_width(label) - 4, y - ImGui::GetFontSize()}, label, palette::faint);
    }
    draw_components(keyed, plot, 1, 2);

    std::vector<KeyEditing::Handle> handles;
    for (animation.key = 0; animation.key < keyed.keys.size(); ++animation.key) {
        const Keyframe& key = keyed.keys[animation.key];
        for (int i = 0; i < key.size; ++i) handles.push_back({animation, plot.point(key.time, key.value[i]), i});
    }
    const std::vector<KeyRef>& selected = workspace.selection.keys;
    const bool one_here = selected.size() == 1 && selected[0].emitter == animation.emitter &&
                          selected[0].animation == animation.animation;
    const bool on_handle =
        one_here && drag_ease_handles(workspace, canvas, plot, static_cast<size_t>(editing.component()));
    draw_keys(workspace, handles);
    if (!on_handle)
        editing.handle_input(workspace, canvas, axis, animation, handles,
                             (values_.max - values_.min) / plot.box.height());
}

} // namespace hibana
