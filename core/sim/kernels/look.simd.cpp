// How particles look between ticks. Size, colour and rotation are worked out afresh from the birth
// number and the age, so they take no storage and an edit shows on living particles at once.
#include "core/sim/kernels/particle_vectors.hpp"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

struct Rgba {
    Floats r, g, b, a;
};

HWY_INLINE Rgba splat_color(const Color& c) { return {splat(c.r), splat(c.g), splat(c.b), splat(c.a)}; }
HWY_INLINE Rgba clamped(const Rgba& c) { return {saturate(c.r), saturate(c.g), saturate(c.b), saturate(c.a)}; }
HWY_INLINE Rgba tinted(const Rgba& a, const Rgba& b) { return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a}; }

HWY_INLINE Rgba pick_color(const ColorRange& range, const Random& random, Channel red, bool per_channel) {
    const Color& from = range.from;
    const Color& to = range.to;
    const Floats shared = random.uniform(red);
    return {lerp(from.r, to.r, shared), lerp(from.g, to.g, per_channel ? random.uniform(red + 1) : shared),
            lerp(from.b, to.b, per_channel ? random.uniform(red + 2) : shared),
            lerp(from.a, to.a, per_channel ? random.uniform(red + 3) : shared)};
}

HWY_INLINE Rgba random_color(const EmitterDesc& desc, const Random& random, Floats t) {
    Rgba start = pick_color(desc.color, random, Channel::red, desc.color_per_channel);
    if (!desc.color_end) return start;
    Rgba end = pick_color(*desc.color_end, random, Channel::red_end, desc.color_per_channel);
    if (desc.color_clamped) {
        start = clamped(start);
        end = clamped(end);
    }
    return {lerp(start.r, end.r, t), lerp(start.g, end.g, t), lerp(start.b, end.b, t), lerp(start.a, end.a, t)};
}

HWY_INLINE Rgba evaluate_gradient(const GradientRamp& ramp, Floats t) {
    Rgba color = splat_color(ramp.first);
    for (const GradientRamp::Step& step : ramp.steps) {
        const Floats u = saturate((t - step.start) * step.inverse_width);
        color = {color.r + u * step.change.r, color.g + u * step.change.g, color.b + u * step.change.b,
                 color.a + u * step.change.a};
    }
    return color;
}

template <int shift>
HWY_INLINE Floats unpack_channel(Uints packed) {
    return signed_to_float(hn::And(hn::ShiftRight<shift>(packed), splat_u32(255))) * (1.0f / 255);
}

// Adding 2^23 rounds to a whole number and leaves it in the low bits.
HWY_INLINE Uints level_bits(Floats channel) { return bits_of(channel * 255.0f + 0x1p23f); }

HWY_INLINE Uints pack(const Rgba& color) {
    return hn::Or(hn::Or(hn::And(level_bits(color.r), splat_u32(255)), hn::ShiftLeft<8>(level_bits(color.g))),
                  hn::Or(hn::ShiftLeft<16>(level_bits(color.b)), hn::ShiftLeft<24>(level_bits(color.a))));
}

HWY_INLINE Floats size_of(const EmitterProgram& program, const Random& random, Floats t) {
    const EmitterDesc& desc = *program.desc;
    Floats size = random.pick(desc.size, Channel::size);
    if (desc.size_end)
        size = lerp(
            positive_part(size),
            positive_part(random.pick(*desc.size_end, desc.size_end_linked ? Channel::size : Channel::size_end)), t);
    return positive_part(size * evaluate(program.size_over_life, t));
}

HWY_INLINE Floats rotation_of(const EmitterProgram& program, const Row& row, const Random& random, Floats t,
                              Floats seconds) {
    const EmitterDesc& desc = *program.desc;
    Floats degrees = random.pick(desc.rotation, Channel::rotation);
    if (desc.rotation_end) degrees = lerp(degrees, random.pick(*desc.rotation_end, Channel::rotation_end), t);
    if (desc.keep_reach) seconds = seconds * reach_time_scale(desc, row.get(column::life));
    const Floats turns = (degrees + random.pick(desc.spin, Channel::spin) * seconds) * (1.0f / 360);
    // Within a turn, where a GPU's sine is accurate.
    const Floats radians = (turns - hn::Floor(turns + 0.5f)) * static_cast<float>(2 * pi);
    return program.layout.heading ? radians + row.get(program.layout.heading) : radians;
}

HWY_INLINE Floats frame_of(const EmitterProgram& program, const Random& random, Floats t, Floats seconds) {
    const FlipbookDesc& book = program.desc->flipbook;
    const auto frames = static_cast<float>(program.frames);
    // Played once, it must end on the last frame and not blend back into the first.
    const float span = book.blend ? frames - 1 : frames;
    Floats frame = book.fps > 0 ? seconds * book.fps : minimum(t * span, splat(frames - 1));
    if (book.random_start) frame = frame + hn::Floor(random.uniform(Channel::frame) * frames);
    frame = frame - hn::Floor(frame / splat(frames)) * frames;
    frame = minimum(positive_part(frame), splat(frames - 0.001f));
    return book.blend ? frame : hn::Floor(frame);
}

// Appends the living lanes of a vector to output arrays.
struct Appender {
    Packer pack_living;
    uint32_t count;
    uint32_t at;
    bool near_end;

    template <class T>
    HWY_INLINE void put(T* array, Floats values) const {
        const Floats packed = pack_living(values);
        if (HWY_LIKELY(!near_end)) return hn::StoreU(packed, df, reinterpret_cast<float*>(array + at));
        HWY_ALIGN float last[lanes];
        hn::Store(packed, df, last);
        std::memcpy(array + at, last, count * sizeof(float));
    }

    HWY_INLINE void put3(float* x, float* y, float* z, const V3& values) const {
        put(x, values.x);
        put(y, values.y);
        put(z, values.z);
    }
};

HWY_INLINE void put_extras(const EmitterProgram& program, const LookSettings& settings, const ExtraLooks& out,
                           const Appender& append, const Row& row, const Random& random, Floats t, Floats age) {
    const Floats seconds = age * seconds_per_tick;
    if (out.rotation) append.put(out.rotation, rotation_of(program, row, random, t, seconds));
    if (out.brightness)
        append.put(out.brightness,
                   positive_part(evaluate(program.brightness_over_life, t) * settings.brightness_factor));
    if (out.frame) append.put(out.frame, frame_of(program, random, t, seconds));
    if (out.erosion) append.put(out.erosion, saturate(evaluate(program.erosion_over_life, t)));
    if (out.slot) append.put(out.slot, from_bits(iota(row.slot)));
}

template <bool plain>
HWY_NOINLINE uint32_t look_at_all(const Particles& particles, Slice slots, const LookSettings& settings,
                                  const LookOutput& output) {
    const EmitterProgram& program = particles.program;
    const EmitterDesc& desc = *program.desc;
    const Pool pool = particles.pool;
    const BasicLooks out = output.basic;
    const uint32_t drift = program.layout.drift;
    const Floats time = splat(particles.now + settings.since_tick);
    const Floats since_tick = splat(settings.since_tick);
    const V3 half_gravity = splat(settings.gravity) * splat(0.5f);
    const V3 wind = splat(settings.wind);
    const Floats size_factor = splat(settings.size_factor);
    const bool one_color = !desc.color.varies() && !desc.color_end;
    const Rgba tint =
        one_color ? tinted(splat_color(settings.tint), splat_color(desc.color.from)) : splat_color(settings.tint);

    uint32_t at = output.at;
    for (uint32_t slot = slots.begin; slot < slots.end; slot += lanes) {
        const Row row{pool, slot};
        const Floats life = row.get(column::life);
        const Floats signed_age = time - row.get(column::birth);
        const Mask alive = hn::And(before(slot, slots.end), hn::Lt(signed_age, life));
        const Appender append{packer_for(alive), static_cast<uint32_t>(hn::CountTrue(df, alive)), at,
                              !plain && output.end - at < lanes};
        at += append.count;
        const Floats age = positive_part(signed_age);
        const Floats t = age / life;
        const Random random = random_for(row, particles.key);

        append.put(out.size, size_of(program, random, t) * size_factor);

        const Floats ahead = minimum(age, since_tick) * seconds_per_tick;
        const V3 velocity = row.get3(column::velocity) + (drift ? wind + row.get3(drift) : wind);
        V3 position = row.get3(column::position) + (velocity + half_gravity * ahead) * ahead;

        Rgba color = tinted(evaluate_gradient(program.color_over_life, t), tint);
        if (!one_color) color = tinted(color, random_color(desc, random, t));

        if constexpr (!plain) {
            // The bounce comes at the next tick; until then the particle waits on the surface.
            for (const Collider& collider : settings.colliders) {
                const Contact contact = contact_with(collider, position);
                position = position + contact.normal * positive_part(contact.depth);
            }
            if (settings.to_world) position = place(*settings.to_world, position);
            if (program.layout.tint) {
                const Uints parent = bits_of(row.get(program.layout.tint));
                color = tinted(color, {unpack_channel<0>(parent), unpack_channel<8>(parent), unpack_channel<16>(parent),
                                       splat(1)});
            }
        }
        color = clamped(color);
        append.put3(out.x, out.y, out.z, position);
        append.put(out.color, from_bits(pack(color)));

        if (plain || !output.extra) continue;
        const ExtraLooks& extra = *output.extra;
        put_extras(program, settings, extra, append, row, random, t, age);
        if (extra.velocity[0]) {
            const V3 present = (velocity + half_gravity * (ahead + ahead)) * splat(extra.velocity_factor);
            append.put3(extra.velocity[0], extra.velocity[1], extra.velocity[2],
                        settings.to_world ? settings.to_world->axes * present : present);
        }
        if (extra.exact_color[0]) {
            append.put3(extra.exact_color[0], extra.exact_color[1], extra.exact_color[2], {color.r, color.g, color.b});
            append.put(extra.exact_color[3], color.a);
        }
    }
    return at - output.at;
}

uint32_t look(const Particles& particles, Slice slots, const LookSettings& settings, const LookOutput& output) {
    const bool plain =
        !output.extra && !settings.to_world && settings.colliders.empty() && !particles.program.layout.tint;
    if (!plain) return look_at_all<false>(particles, slots, settings, output);
    if (output.end == no_end) return look_at_all<true>(particles, slots, settings, output);
    // The plain loop never checks for room, so it takes only as many slots as surely fit.
    LookOutput rest = output;
    while (slots.begin < slots.end) {
        const uint32_t fitting = (rest.end - rest.at) / lanes * lanes;
        if (fitting == 0) return rest.at - output.at + look_at_all<false>(particles, slots, settings, rest);
        const uint32_t end = slots.size() < fitting ? slots.end : slots.begin + fitting;
        rest.at += look_at_all<true>(particles, {slots.begin, end}, settings, rest);
        slots.begin = end;
    }
    return rest.at - output.at;
}

} // namespace

const LookKernels look_kernels{look};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
