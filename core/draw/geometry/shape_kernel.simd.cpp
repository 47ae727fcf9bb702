#include "core/draw/geometry/shape_kernel.hpp"

#include "core/draw/array_vectors.hpp"
#include "core/sim/kernels/tween_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

HWY_INLINE Rgba blend_colors(const Rgba& from, const Rgba& to, Floats share) {
    return {lerp(from.r, to.r, share), lerp(from.g, to.g, share), lerp(from.b, to.b, share), lerp(from.a, to.a, share)};
}

HWY_INLINE Rgba pick_between(const ColorRange& range, const Random& random, Channel channel) {
    return range.varies() ? blend_colors(splat(range.from), splat(range.to), random.uniform(channel))
                          : splat(range.from);
}

HWY_INLINE Rgba form_tint(const FormCurves::Tint& tint, const Random& random, Channel channel, Floats life_share) {
    const ColorTween& desc = *tint.desc;
    const Rgba start = pick_between(desc.start, random, channel);
    if (!desc.end) return start;
    const Rgba end = pick_between(*desc.end, random, channel + 1);
    return blend_colors(start, end, evaluate(tint.ease, life_share));
}

void evaluate_forms(const Entries& entries, const FormCurves& curves, const EmitterConstants::Form& form,
                    float hue_shift, const hibana_batch& batch) {
    constexpr auto radians_per_degree = static_cast<float>(pi / 180);
    const float* const arrays[] = {batch.radius[0], batch.radius[1], batch.height[0], batch.height[1],
                                   batch.middle,    batch.arc_start, batch.arc};
    const uint8_t* const colors[] = {batch.edge_color[0], batch.edge_color[1], batch.color};
    for (uint32_t i = 0; i < curves.numbers.size(); ++i) {
        static constexpr TweenValues zero{};
        const FormCurves::Number& number = curves.numbers[i];
        const TweenValues& values = number.values ? form.*number.values : zero;
        for (Lanes at{entries.range.begin}; at.first < entries.range.end; at.first += lanes)
            at.set(arrays[i], evaluate(number.tween, values, {at.get(entries.looks.seed)},
                                       draw_channel::form + i * channels_per_tween, at.get(entries.looks.life_share),
                                       at.get(entries.looks.age)));
    }
    for (Lanes at{entries.range.begin}; at.first < entries.range.end; at.first += lanes) {
        if (curves.one_radius) at.set(batch.radius[0], at.get(batch.radius[1]));
        at.set(batch.middle, saturate(at.get(batch.middle)));
        at.set(batch.arc_start, at.get(batch.arc_start) * radians_per_degree);
        at.set(batch.arc, at.get(batch.arc) * radians_per_degree);

        if (!batch.edge_color[0]) continue;
        const Random random{at.get(entries.looks.seed)};
        const Floats life_share = at.get(entries.looks.life_share);
        const Rgba own = unpack(at.get(writable(batch.color)));
        for (uint32_t i = 0; i < 3; ++i)
            at.set(colors[i],
                   own * with_hue(form_tint(curves.tints[i], random, draw_channel::form_colors + 2 * i, life_share),
                                  hue_shift));
    }
}

} // namespace

const ShapeKernels shape_kernels{evaluate_forms};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
