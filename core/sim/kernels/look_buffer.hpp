// The two halves of working out looks, and what passes between them. Only for *.simd.cpp files.
//
// The first half reads a pool and its instance, and packs the living into a LookBuffer. The second reads that buffer
// alone, with a short loop for each array.
#pragma once

#include "core/sim/kernels/appearance.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

HWY_INLINE Row row_of(LookBuffer& buffer, uint32_t first) { return {{buffer.numbers, LookBuffer::stride}, first}; }
HWY_INLINE Random random_of(const Row& buffered) { return {bits_of(buffered.get(buffer_column::seed))}; }
HWY_INLINE Floats seconds_of(const Row& buffered) { return buffered.get(buffer_column::age) * seconds_per_tick; }

template <class Visit>
HWY_INLINE void for_each_row(LookBuffer& buffer, const Visit& visit) {
    for (uint32_t first = 0, count = buffer.count; first < count; first += lanes) visit(row_of(buffer, first));
}

// Fills one of the output's arrays with value(row), unless that array is null.
template <class T, class Value>
HWY_INLINE void fill_output(T* array, LookBuffer& buffer, const Value& value) {
    if (!array) return;
    float* const out = reinterpret_cast<float*>(array + buffer.output.at);
    for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA { hn::StoreU(value(row), df, out + row.slot); });
}

// What the stack held before is often a denormal, which is slow on some processors.
HWY_INLINE void pad_columns(LookBuffer& buffer, uint32_t end) {
    const Row past_the_last = row_of(buffer, buffer.count);
    HIBANA_UNROLL(32)
    for (uint32_t column = 0; column < end; ++column) past_the_last.set(column, splat(0x1p-10f));
}

// Appends the living lanes of a vector to arrays.
struct Appender {
    Packer pack_living;
    uint32_t at;

    template <class T>
    HWY_INLINE void put(T* array, Floats values) const {
        hn::StoreU(pack_living(values), df, reinterpret_cast<float*>(array + at));
    }

    HWY_INLINE void put3(float* x, float* y, float* z, const V3& values) const {
        put(x, values.x);
        put(y, values.y);
        put(z, values.z);
    }

    HWY_INLINE void put(LookBuffer& buffer, uint32_t column, Floats values) const {
        row_of(buffer, at).set(column, pack_living(values));
    }

    HWY_INLINE void put3(LookBuffer& buffer, uint32_t column, const V3& values) const {
        row_of(buffer, at).set3(column, {pack_living(values.x), pack_living(values.y), pack_living(values.z)});
    }
};

// A particle that has died since the last tick has not been given its time to linger yet.
HWY_INLINE Mask has_trail(Floats kept_until, Floats age, Floats life) {
    return hn::Or(hn::And(hn::Eq(kept_until, splat(not_ended)), hn::Gt(life, splat(0))),
                  hn::And(hn::Gt(kept_until, splat(0)), hn::Lt(age, kept_until)));
}

// Calls visit(sample, alive, appender) for each vector of slots, appending from `index` on; returns the index after.
// A `plain` emitter has no parent, no lingering trails and no life that is cut short.
template <bool plain, class Visit>
HWY_INLINE uint32_t for_each_sample(const Particles& particles, Slice slots, const LookSettings& settings,
                                    const ExtraLooks* extra, uint32_t index, const Visit& visit) {
    const EmitterProgram& program = particles.program;
    const Layout& layout = program.layout;
    const Pool pool = particles.pool;
    const uint32_t key = particles.key, linger = extra && extra->lingering ? layout.linger : 0;
    const Floats time = splat(particles.now + settings.since_tick);
    const Floats since_tick = splat(settings.since_tick);
    const Floats least_age = splat(program.has_parent() ? least_visible_age : -FLT_MAX);

    for (uint32_t slot = slots.begin; slot < slots.end; slot += lanes) {
        const Row row{pool, slot};
        const Floats life = row.get(column::life);
        const Floats signed_age = time - row.get(column::birth);
        Mask alive = !plain && linger ? has_trail(row.get(linger), signed_age, life) : hn::Lt(signed_age, life);
        if constexpr (!plain) alive = hn::And(alive, hn::Ge(signed_age, least_age));
        alive = hn::And(alive, before(slot, slots.end));
        const Floats age = positive_part(signed_age);
        visit(Sample{particles, settings, layout, row, random_for(row, key), age,
                     plain ? age / life : minimum(age / row.get(layout.lifetime), splat(1)),
                     minimum(age, since_tick) * seconds_per_tick},
              alive, Appender{packer_for(alive), index});
        index += static_cast<uint32_t>(hn::CountTrue(df, alive));
    }
    return index;
}

// What every look needs, but for the size factor.
HWY_INLINE void put_sample(const Sample& at, const Color& color_factor, const Appender& append, LookBuffer& buffer) {
    const Layout& layout = at.layout;
    append.put(buffer, buffer_column::seed, from_bits(at.random.seed));
    append.put(buffer, buffer_column::age, at.age);
    append.put(buffer, buffer_column::life_share, at.life_share);
    append.put(buffer, buffer_column::lifetime, at.row.get(layout.lifetime));
    if (layout.lifetime != column::life) append.put(buffer, buffer_column::life, at.row.get(column::life));
    if (layout.tint) append.put(buffer, buffer_column::tint, at.row.get(layout.tint));
    if (layout.heading) append.put(buffer, buffer_column::heading, at.row.get(layout.heading));

    const Row out = row_of(buffer, append.at);
    out.set3(buffer_column::color_factor, {splat(color_factor.r), splat(color_factor.g), splat(color_factor.b)});
    out.set(buffer_column::color_factor + 3, splat(color_factor.a));
    out.set(buffer_column::brightness_factor, splat(at.settings.brightness_factor));
}

HWY_INLINE uint32_t* slots_wanted(const LookOutput& output) {
    return output.extra && output.extra->slot ? output.extra->slot + output.at : nullptr;
}

HWY_INLINE Floats buffered_size(const Particles& particles, const Row& row) {
    return size_of(particles, random_of(row), row.get(buffer_column::life_share)) * row.get(buffer_column::size_factor);
}

HWY_NOINLINE inline Floats fade_of(const Particles& particles, float stop_fade, Row row) {
    const EmitterProgram& program = particles.program;
    const EmitterConstants::Look& look = particles.constants.look;
    const Floats age = row.get(buffer_column::age), lifetime = row.get(buffer_column::lifetime) + program.hold;
    Floats fade = splat(1);
    if (look.fade_in > 1e-9f) fade = eased(program.fade_in_ease, saturate(age * (seconds_per_tick / look.fade_in)));
    if (look.fade_out > 1e-9f) {
        const Floats left = saturate((lifetime - age) * (seconds_per_tick / look.fade_out));
        fade =
            fade * (program.fade_out_ease.steps.empty() ? left : 1.0f - evaluate(program.fade_out_ease, 1.0f - left));
    }
    if (stop_fade <= 1e-9f) return fade;
    const Floats life = row.get(buffer_column::life);
    return select(hn::Lt(life, lifetime), fade * saturate((life - age) * (1 / stop_fade)), fade);
}

// With a sub-emitter's tint and the fades, and before any hue shift.
HWY_INLINE Rgba buffered_color(const Particles& particles, const LookSettings& settings, ColorSteps steps,
                               const Row& row) {
    const EmitterProgram& program = particles.program;
    const V3 factor = row.get3(buffer_column::color_factor);
    Rgba color = color_of(particles, random_of(row), row.get(buffer_column::life_share),
                          {factor.x, factor.y, factor.z, row.get(buffer_column::color_factor + 3)}, steps.varies);
    if (program.layout.tint) {
        const Rgba tint = unpack(bits_of(row.get(buffer_column::tint)));
        color = color * Rgba{tint.r, tint.g, tint.b, splat(1)};
    }
    if (!steps.fades) return clamped(color);
    const Floats fade = fade_of(particles, settings.stop_fade, row);
    const Floats light = program.options.premultiplied ? fade : splat(1);
    return clamped(color * Rgba{light, light, light, fade});
}

// In radians.
HWY_INLINE Floats buffered_roll(const Particles& particles, const Row& row) {
    const EmitterProgram& program = particles.program;
    const EmitterConstants::Look& look = particles.constants.look;
    const Random random = random_of(row);
    Floats degrees = random.pick(look.rotation, Channel::rotation);
    if (program.options.has_rotation_end)
        degrees =
            lerp(degrees, random.pick(look.rotation_end, Channel::rotation_end), row.get(buffer_column::life_share));
    Floats seconds = seconds_of(row);
    if (program.options.keep_reach) seconds = seconds * reach_time_scale(program, row.get(buffer_column::lifetime));
    const Floats turns = (degrees + random.pick(look.spin, Channel::spin) * seconds) * (1.0f / 360);
    // Within a turn, where a GPU's sine is accurate.
    const Floats radians = (turns - hn::Floor(turns + 0.5f)) * static_cast<float>(2 * pi);
    return program.layout.heading ? radians + row.get(buffer_column::heading) : radians;
}

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
