// How particles look between ticks, as arrays for drawing.
#include "core/sim/kernels/look_buffer.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

uint32_t write_plain(const Particles& particles, Slice slots, const LookSettings& settings, const LookOutput& output) {
    const BasicLooks out = output.basic;
    const uint32_t drift = particles.program.layout.drift;
    const V3 half_gravity = splat(settings.gravity) * splat(0.5f);
    const V3 wind = splat(settings.wind), anchor = splat(settings.anchor);
    const Floats size_factor = splat(size_factor_of(particles, settings));
    const Color color_factor = color_factor_of(particles, settings);
    const ColorSteps steps(particles, settings);
    const auto write = [&](const Sample& at, Mask, const Appender& append) HIBANA_VECTOR_LAMBDA {
        const Floats size = size_of(particles, at.random, at.life_share) * size_factor;
        const Rgba color = clamped(color_of(particles, at.random, at.life_share, splat(color_factor), steps.varies));
        const V3 velocity = at.row.get3(column::velocity) + (drift ? wind + at.row.get3(drift) : wind);
        const V3 position = at.row.get3(column::position) + (velocity + half_gravity * at.ahead) * at.ahead;
        append.put(out.size, size);
        append.put3(out.x, out.y, out.z, position + anchor);
        append.put(out.color, from_bits(pack(color)));
    };
    return for_each_sample<true>(particles, slots, settings, nullptr, output.at, write) - output.at;
}

HWY_INLINE void put_place(const Sample& at, const LookOutput& output, bool wants_velocity, const Appender& append) {
    const LookSettings& settings = at.settings;
    const BasicLooks& out = output.basic;
    const ExtraLooks* const extra = output.extra;
    V3 position = position_ahead(at);
    if (wants_velocity || !settings.colliders.empty()) {
        const Kinematics motion = extrapolate(at, position);
        position = motion.position;
        if (wants_velocity) {
            const V3 velocity = (extra->keeps_heading ? keep_heading(at, motion.velocity) : motion.velocity) *
                                splat(extra->velocity_factor);
            append.put3(extra->velocity[0], extra->velocity[1], extra->velocity[2],
                        settings.to_world ? settings.to_world->axes * velocity : velocity);
        }
    }
    if (settings.to_world) position = place(*settings.to_world, position);
    append.put3(out.x, out.y, out.z, position + splat(settings.anchor));
}

void gather_looks(const Particles& particles, Slice slots, const LookSettings& settings, LookBuffer& buffer) {
    const LookOutput output = buffer.output;
    const Floats size_factor = splat(size_factor_of(particles, settings));
    const Color color_factor = color_factor_of(particles, settings);
    const bool wants_velocity = output.extra && output.extra->velocity[0];
    uint32_t* const slots_out = slots_wanted(output);
    const auto add = [&](const Sample& at, Mask, const Appender& append) HIBANA_VECTOR_LAMBDA {
        put_sample(at, color_factor, append, buffer);
        if (slots_out) append.put(slots_out, from_bits(iota(at.row.slot)));
        row_of(buffer, append.at).set(buffer_column::size_factor, size_factor);
        put_place(at, output, wants_velocity, {append.pack_living, output.at + append.at});
    };
    buffer.count = for_each_sample<false>(particles, slots, settings, output.extra, buffer.count, add);
}

HWY_INLINE Floats frame_of(const EmitterProgram& program, const Random& random, Floats t, Floats seconds) {
    const FlipbookDesc& book = program.options.flipbook;
    const auto frames = static_cast<float>(program.frames);
    if (book.still) return minimum(hn::Floor(random.uniform(Channel::frame) * frames), splat(frames - 1));
    // Played once, it must end on the last frame and not blend back into the first.
    const float span = book.blend ? frames - 1 : frames;
    Floats frame = book.fps > 0 ? seconds * book.fps : minimum(t * span, splat(frames - 1));
    if (book.random_start) frame = frame + hn::Floor(random.uniform(Channel::frame) * frames);
    const FlipbookEnd end = book.fps > 0 ? book.at_end : FlipbookEnd::loop;
    const float period = end == FlipbookEnd::reverse ? 2 * frames : frames;
    if (end != FlipbookEnd::hold) frame = frame - hn::Floor(frame / splat(period)) * period;
    if (end == FlipbookEnd::reverse) frame = minimum(frame, period - 0.001f - frame);
    if (end != FlipbookEnd::loop) frame = minimum(frame, splat(frames - 1));
    frame = minimum(positive_part(frame), splat(frames - 0.001f));
    return book.blend ? frame : hn::Floor(frame);
}

HWY_INLINE void shade_extras(const Particles& particles, const ExtraLooks& out, LookBuffer& buffer) {
    const EmitterProgram& program = particles.program;
    constexpr uint32_t life_share = buffer_column::life_share;
    fill_output(buffer.rotation_from_axes ? nullptr : out.rotation, buffer,
                [&](const Row& row) HIBANA_VECTOR_LAMBDA { return buffered_roll(particles, row); });
    fill_output(out.brightness, buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        return positive_part(evaluate_inline(program.brightness_over_life, row.get(life_share)) *
                             row.get(buffer_column::brightness_factor));
    });
    fill_output(out.frame, buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        return frame_of(program, random_of(row), row.get(life_share), seconds_of(row));
    });
    fill_output(out.erosion, buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        return saturate(evaluate(program.erosion_over_life, row.get(life_share)));
    });
    fill_output(out.life_share, buffer, [](const Row& row) HIBANA_VECTOR_LAMBDA { return row.get(life_share); });
    fill_output(out.age, buffer, [](const Row& row) HIBANA_VECTOR_LAMBDA { return seconds_of(row); });
    fill_output(out.seed, buffer, [](const Row& row) HIBANA_VECTOR_LAMBDA { return row.get(buffer_column::seed); });
}

void shade(const Particles& particles, const LookSettings& settings, LookBuffer& buffer) {
    const LookOutput output = buffer.output;
    const ExtraLooks* const extra = output.extra;
    pad_columns(buffer, buffer_column::position);

    const Floats largest = splat(buffer.has_poses ? origin_limit : FLT_MAX);
    fill_output(output.basic.size, buffer,
                [&](const Row& row) HIBANA_VECTOR_LAMBDA { return minimum(buffered_size(particles, row), largest); });

    const ColorSteps steps(particles, settings);
    const bool shifts_hue = settings.hue_shift != 0, exact = extra && extra->exact_color[0];
    fill_output(output.basic.color, buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        Rgba color = buffered_color(particles, settings, steps, row);
        if (shifts_hue) color = clamped(shift_hue(color, settings.hue_shift) * splat(settings.last_tint));
        if (exact) {
            const uint32_t at = output.at + row.slot;
            hn::StoreU(color.r, df, extra->exact_color[0] + at);
            hn::StoreU(color.g, df, extra->exact_color[1] + at);
            hn::StoreU(color.b, df, extra->exact_color[2] + at);
            hn::StoreU(color.a, df, extra->exact_color[3] + at);
        }
        return from_bits(pack(color));
    });
    if (extra) shade_extras(particles, *extra, buffer);
}

} // namespace

const LookKernels look_kernels{write_plain, gather_looks, shade};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
