#include "app/editor/panes/noise/waves_pane.hpp"

#include "app/document/numbers.hpp"
#include "app/document/starters.hpp"
#include "app/editor/panes/pane_controls.hpp"
#include "core/noise/noise_colors.hpp"
#include "core/noise/noise_parts.hpp"
#include "core/noise/noise_rules.hpp"

namespace hibana {
namespace {

constexpr float closest_knots = 14; // pixels; any closer, and only the sum is drawn

Box axes_box(const Box& canvas) { return canvas.inset(42, 28, 16, 24); }

double rounded_reach(double peak) {
    const double step = tick_step(std::max(peak, 0.01), 5, 1);
    return step * std::ceil(std::max(peak, 0.01) * 1.1 / step);
}

double peak_within(const NoiseWave& wave, Interval over) {
    double peak = 0;
    for (int i = 0; i < 257; ++i)
        peak = std::max<double>(peak, std::abs(wave.at(std::lerp(over.min, over.max, i / 257.0))));
    return peak;
}

// Such as "flame rate, glow brightness".
std::string driven_by(const EffectDesc& effect, const std::string& wave) {
    std::string words;
    for (const EmitterDesc& emitter : effect.emitters)
        for (const ModulationDesc& modulation : emitter.modulation)
            if (modulation.wave == wave) words += (words.empty() ? "" : ", ") + emitter.name + " " + modulation.target;
    return words;
}

void draw_captions(const Box& canvas, std::string_view title, ImU32 color, std::string_view x_unit) {
    const Box line{canvas.min + ImVec2(8, 2), {canvas.max.x - 8, canvas.min.y + 22}};
    draw_text_in(line.inset(0, 0, text_width(x_unit) + 10, 0), title, color);
    draw_text_in(line, x_unit, palette::faint, 1);
}

void draw_profile(const SliceProfile& profile, const Box& canvas) {
    const std::vector<float>& values = profile.values;
    const double reach = rounded_reach(std::max(peak_of(values), 0.8f));
    const Plot plot{axes_box(canvas), {0, profile.length}, {-reach, reach}};
    plot.draw_axes();
    std::vector<ImVec2> points;
    for (size_t i = 0; i < values.size(); ++i)
        points.push_back(
            plot.point(plot.x.max * static_cast<double>(i) / static_cast<double>(values.size() - 1), values[i]));
    draw_polyline(points, palette::cool, 2);
    draw_captions(canvas, "Value along the slice", palette::cool, "cells →");
}

} // namespace

void WavesPane::drag_slopes(WaveDesc& desc, const NoiseWave& wave, const Area& hit, const Plot& plot) {
    const ImVec2 pointer = ImGui::GetMousePos();
    const ImVec2 unit = plot.point(plot.x.min + 1, reach_) - plot.point(plot.x.min, 0);
    const auto rise = static_cast<float>(unit.y / reach_ * desc.scale); // pixels for each unit of slope
    const float arm = std::min(26.0f, unit.x * 0.42f);
    if (!hit.active) dragged_knot_ = -1;
    for (int knot = 0; knot <= desc.segments; ++knot) {
        const ImVec2 centre = plot.point(knot, 0);
        const ImVec2 tangent{unit.x, rise * wave.slope(knot)};
        const ImVec2 offset = tangent * ((knot == desc.segments ? -arm : arm) / length(tangent));
        const bool hot = hit.hovered && length(pointer - centre - offset) < 8;
        if (hit.pressed && hot) dragged_knot_ = knot;
        const ImVec2 ends[] = {centre - offset * 0.5f, centre + offset};
        draw_polyline(ends, faded(palette::text, 0.6f), 1);
        draw_handle(ends[1], palette::violet, hot || dragged_knot_ == knot);
        probe_box("wave.slope." + std::to_string(knot), Box::around(ends[1], 4));
    }
    if (dragged_knot_ < 0 || dragged_knot_ > desc.segments || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) return;

    const ImVec2 pull = (pointer - plot.point(dragged_knot_, 0)) * (dragged_knot_ == desc.segments ? -1 : 1);
    const Interval limits = table_of<WaveDesc>().find("slopes")->limits;
    const double slope = round_to_resolution(pull.y / rise * unit.x / std::max(pull.x, 4.0f), 0.01);
    fix_slopes(desc);
    desc.slopes[desc.loop ? dragged_knot_ % desc.segments : dragged_knot_] =
        static_cast<float>(std::clamp(slope, limits.min, limits.max));
    draw_badge(pointer + ImVec2(10, -10), {0, 1}, "slope " + format_number(slope, 4));
}

void WavesPane::draw_wave(Workspace& workspace, WaveDesc& desc, const Area& hit) {
    // Playing runs past the wave's own segments. The pointer brings those back, for only they have handles.
    const std::string driven = driven_by(workspace.draft, desc.name);
    const bool follows = !driven.empty() && !hit.hovered && !hit.active;
    const NoiseWave wave(follows && workspace.draft.repeat > 0 ? repeating(desc, workspace.draft.repeat) : desc);
    const int segments = wave.desc().segments;
    double playhead = workspace.preview.player.stats().clock * wave.desc().speed;
    if (wave.desc().loop) playhead = std::fmod(playhead, segments);
    const double first = follows ? std::floor(playhead / segments) * segments : 0;

    const Interval span{first, first + segments};
    if (!hit.active)
        reach_ = rounded_reach(std::max(peak_within(wave, span), peak_within(wave, {0, follows ? 97.0 : span.max})));
    const Plot plot{axes_box(hit.box), span, {-reach_, reach_}};
    const bool roomy = plot.box.width() / static_cast<float>(segments) >= closest_knots;
    plot.draw_axes(1);
    // A wavelet can stand taller than the sum, which sets the scale.
    ImGui::PushClipRect(plot.box.min, plot.box.max, true);
    for (double knot = span.min; show_wavelets_ && roomy && knot <= span.max; ++knot)
        plot.draw_function([&](double x) { return knot_wavelet(wave, std::llround(knot), x); },
                           {std::max(span.min, knot - 1), std::min(span.max, knot + 1)},
                           faded(std::llround(knot) % 2 ? palette::cool : palette::violet, 0.4f), 1);
    ImGui::PopClipRect();
    plot.draw_function([&](double x) { return wave.at(x); }, span, palette::accent, 2);
    if (show_slopes_ && roomy && first == 0 && segments == desc.segments) drag_slopes(desc, wave, hit, plot);

    if (!driven.empty() && playhead <= span.max) {
        const ImVec2 at = plot.point(playhead, wave.at(playhead));
        fill_box({{at.x, plot.box.min.y}, {at.x + 1, plot.box.max.y}}, palette::text);
        draw_handle(at, palette::text, false);
        probe_value("wave.playhead", playhead);
    }
    draw_captions(hit.box, driven.empty() ? "Value" : "Drives " + driven, palette::muted, "segments →");
}

void WavesPane::draw(Workspace& workspace) {
    WaveDesc* wave = workspace.shown_wave();
    const bool has_profile = !profile_.values.empty();
    if (!wave && !has_profile)
        return empty_state(workspace, PartKind::wave, empty_canvas(), "Flicker, gusts and shake");
    if (wave) {
        part_chooser(workspace, PartKind::wave, wave->name);
        tool("waves.wavelets", icon::wave, "Each knot's wavelet", show_wavelets_);
        tool("waves.slopes", icon::gizmos, "Slope handles", show_slopes_);
    }
    Area hit = canvas("waves.canvas");
    const Box whole = hit.box;
    ImGui::PushClipRect(whole.min, whole.max, true);
    if (has_profile) {
        const Box lower{whole.at(0, wave ? 0.5f : 0), whole.max};
        draw_profile(profile_, lower);
        probe_box("waves.profile", lower);
        hit.box.max.y = lower.min.y;
    }
    if (wave) draw_wave(workspace, *wave, hit);
    ImGui::PopClipRect();
}

} // namespace hibana
