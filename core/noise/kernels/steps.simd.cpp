// A graph's steps other than noise, over a run of points. app/export/shader/shader.cpp has the same in GLSL.
#include "core/base/ramp_vectors.hpp"
#include "core/noise/basis/angle.hpp"
#include "core/noise/kernels/stages.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET::noise {
namespace {

// How far a step's points have been moved along one axis: values * scale, or not at all.
struct Displacement {
    const float* values;
    float scale;
};

HWY_INLINE Displacement displacement_of(const GraphStep& step, int input, int axis, const Registers& registers,
                                        const Run& run) {
    if (input != no_step) return {registers.of(input, run.first), 1};
    // A transform has taken the caller's x and y into its result.
    return {axis == 2 || step.position == no_step ? run.offsets[axis] : nullptr, run.scale};
}

template <LayerBlend mode>
HWY_INLINE Floats blended(Floats below, Floats source, float smoothness) {
    if constexpr (mode == LayerBlend::add) return below + source;
    if constexpr (mode == LayerBlend::subtract) return below - source;
    if constexpr (mode == LayerBlend::multiply) return below * source;
    if constexpr (mode == LayerBlend::min) return minimum(below, source);
    if constexpr (mode == LayerBlend::max) return maximum(below, source);
    if constexpr (mode == LayerBlend::replace) return source;
    if constexpr (mode == LayerBlend::difference) return hn::Abs(below - source);
    const Floats overlap = positive_part(smoothness - hn::Abs(below - source));
    const Floats rounding = overlap * overlap * (0.25f / smoothness);
    return mode == LayerBlend::smooth_min ? minimum(below, source) - rounding : maximum(below, source) + rounding;
}

template <LayerBlend mode>
void run_blend(const GraphStep& step, const Registers& registers, const Run& run, float* out) {
    const float* const below = registers.of(step.inputs[0], run.first);
    const float* const source = registers.of(step.inputs[1], run.first);
    const float* const mask = registers.of(step.inputs[2], run.first);
    const float amount = step.amount;
    const float smoothness = step.softness;
    const size_t count = run.count;
    for (size_t i = 0; i < count; i += lanes) {
        const Floats old = below ? hn::Load(df, below + i) : splat(0);
        Floats value = blended<mode>(old, hn::Load(df, source + i), smoothness);
        if (mask) value = old + (value - old) * (saturate(hn::Load(df, mask + i) * 0.5f + 0.5f) * amount);
        else if (amount != 1) value = old + (value - old) * amount;
        // Stacks that multiply each other could otherwise overflow.
        if constexpr (mode == LayerBlend::multiply)
            value = minimum(maximum(value, splat(-max_field_value)), splat(max_field_value));
        hn::StoreU(value, df, out + i);
    }
}

// By LayerBlend.
constexpr decltype(&run_arithmetic) blend_kernels[] = {
    run_blend<LayerBlend::add>,        run_blend<LayerBlend::subtract>,   run_blend<LayerBlend::multiply>,
    run_blend<LayerBlend::min>,        run_blend<LayerBlend::max>,        run_blend<LayerBlend::replace>,
    run_blend<LayerBlend::difference>, run_blend<LayerBlend::smooth_min>, run_blend<LayerBlend::smooth_max>};

HWY_INLINE Floats terraced(Floats value, float levels, float softness) {
    const Floats height = (value + 1.0f) * (levels / 2) - 0.5f;
    const Floats level = hn::Floor(height);
    const Floats u = saturate((height - level - 0.5f) * (1 / softness) + 0.5f);
    return saturate((level + u * u * (3.0f - u * 2.0f)) * (1 / (levels - 1))) * 2.0f - 1.0f;
}

using Doubles = hn::Vec<hn::ScalableTag<double>>;

// One coordinate of a transform's input, in pictures from the centre.
HWY_INLINE Doubles centred(const GraphStep& step, const PlaneTransform& transform, int axis, const Registers& registers,
                           const Run& run, size_t i) {
    const double* const base = step.position != no_step ? registers.position(step.position, axis, run.first)
                               : axis == 0              ? run.columns
                                                        : nullptr;
    Doubles at = base ? hn::LoadU(dd, base + i) : hn::Set(dd, run.centre[axis]);
    if (const Displacement moved = displacement_of(step, step.inputs[axis], axis, registers, run); moved.values) {
        const hn::Rebind<float, decltype(dd)> narrow;
        at = at + hn::PromoteTo(dd, hn::LoadU(narrow, moved.values + i)) * hn::Set(dd, moved.scale);
    }
    at = at * hn::Set(dd, step.scale[axis]) + hn::Set(dd, transform.shift[axis]);
    if (transform.wraps) at = at - hn::Floor(at + hn::Set(dd, 0.5));
    return transform.mirrors[axis] ? hn::Neg(hn::Abs(at)) : at;
}

} // namespace

PointBlock points_for(const GraphStep& step, const Registers& registers, const Run& run, const glm::dvec3& origin) {
    PointBlock block{origin, {}, {}, run.count};
    const int axes = registers.graph.noises[step.index].has_depth && step.scale.z != 0 ? 3 : 2;
    for (int axis = 0; axis < axes; ++axis) {
        const Displacement moved = displacement_of(step, step.inputs[axis], axis, registers, run);
        block.offsets[axis] = moved.values;
        block.scale[axis] = moved.scale * static_cast<float>(step.scale[axis]);
        if (axis == 2 || step.position == no_step) {
            block.centre[axis] = run.centre[axis] * step.scale[axis] + origin[axis];
        } else {
            block.positions[axis] = registers.position(step.position, axis, run.first);
            block.position_scale[axis] = step.scale[axis];
        }
    }
    return block;
}

void run_transform(int index, const Registers& registers, const Run& run) {
    const GraphStep& step = registers.graph.steps[static_cast<size_t>(index)];
    const PlaneTransform transform = registers.graph.transforms[step.index];
    const auto& [to_x, to_y] = transform.rows;
    for (size_t i = 0; i < run.count; i += hn::Lanes(dd)) {
        const Doubles dx = centred(step, transform, 0, registers, run, i);
        const Doubles dy = centred(step, transform, 1, registers, run, i);
        const Doubles x = dx * hn::Set(dd, to_x.x) + dy * hn::Set(dd, to_x.y);
        const Doubles y = dx * hn::Set(dd, to_y.x) + dy * hn::Set(dd, to_y.y);
        hn::StoreU(transform.polar ? turns_from_top(dd, x, y) : x, dd, registers.position(index, 0, run.first + i));
        hn::StoreU(transform.polar ? hn::Sqrt(x * x + y * y) * hn::Set(dd, 2) : y, dd,
                   registers.position(index, 1, run.first + i));
    }
}

void run_arithmetic(const GraphStep& step, const Registers& registers, const Run& run, float* out) {
    const float* const in = registers.of(step.inputs[0], run.first);
    const size_t count = run.count;
    const float amount = step.amount;
    switch (step.kind) {
    case StepKind::zero: return clear_floats(out, count);
    case StepKind::blend: return blend_kernels[static_cast<size_t>(step.blend)](step, registers, run, out);
    case StepKind::displace: {
        const Displacement before = displacement_of(step, step.inputs[1], static_cast<int>(step.index), registers, run);
        for (size_t i = 0; i < count; i += lanes) {
            const Floats moved = hn::Load(df, in + i) * amount;
            hn::StoreU(before.values ? hn::LoadU(df, before.values + i) * before.scale + moved : moved, df, out + i);
        }
        return;
    }
    case StepKind::full_range:
        for (size_t i = 0; i < count; i += lanes)
            hn::StoreU(minimum(maximum((hn::Load(df, in + i) - step.middle) * amount, splat(-1)), splat(1)), df,
                       out + i);
        return;
    case StepKind::remap:
        for (size_t i = 0; i < count; i += lanes)
            hn::StoreU(evaluate_inline(registers.graph.curves[step.index], hn::Load(df, in + i)), df, out + i);
        return;
    case StepKind::terrace:
        for (size_t i = 0; i < count; i += lanes)
            hn::StoreU(terraced(hn::Load(df, in + i), amount, step.softness), df, out + i);
        return;
    case StepKind::noise:
    case StepKind::transform: HIBANA_ASSERT(false);
    }
}

} // namespace hibana::HIBANA_TARGET::noise
HWY_AFTER_NAMESPACE();
