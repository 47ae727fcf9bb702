// How particles look between ticks, as arrays for drawing.
#include "core/sim/kernels/pose.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

HWY_NOINLINE Floats frame_of(const EmitterProgram& program, Random random, Floats t, Floats seconds) {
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

// Appends the living lanes of a vector to output arrays.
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
};

HWY_INLINE void put_extras(const Sample& at, const ExtraLooks& out, const Appender& append) {
    const EmitterProgram& program = at.particles.program;
    const Floats t = at.life_share;
    const Floats seconds = at.age * seconds_per_tick;
    if (out.brightness)
        append.put(out.brightness,
                   positive_part(evaluate_inline(program.brightness_over_life, t) * at.settings.brightness_factor));
    if (out.frame) append.put(out.frame, frame_of(program, at.random, t, seconds));
    if (out.erosion) append.put(out.erosion, saturate(evaluate(program.erosion_over_life, t)));
    if (out.slot) append.put(out.slot, from_bits(iota(at.row.slot)));
    if (out.life_share) append.put(out.life_share, t);
    if (out.age) append.put(out.age, seconds);
    if (out.id) append.put(out.id, at.row.get(column::id));
}

// In a 2D effect or on the ground, a sprite's rotation says all there is to say about how its axes have turned.
bool rotation_is_from_axes(const EmitterProgram& program, const LookSettings& settings) {
    if (!program.flat && !program.options.lies_flat) return false;
    if (program.posed) return true;
    return settings.to_world && !is_unturned(settings.to_world->axes);
}

HWY_INLINE void put_axes(const Sample& at, const Pose& pose, const ExtraLooks& out, const Appender& append) {
    const Floats factor = axes_factor(pose);
    for (int i = 0; i < 3; ++i) {
        const V3& axis = i == 0 ? pose.axes.x : i == 1 ? pose.axes.y : pose.axes.z;
        if (out.axes[i][0])
            append.put3(out.axes[i][0], out.axes[i][1], out.axes[i][2], limit(axis * factor, axis_limit));
    }
    if (!out.rotation || !rotation_is_from_axes(at.particles.program, at.settings)) return;
    const M3& axes = pose.axes;
    append.put(out.rotation, at.particles.program.options.lies_flat ? heading_of(axes.z.z, axes.z.x)
                                                                    : heading_of(axes.y.y, 0.0f - axes.y.x));
}

// A particle that has died since the last tick has not been given its time to linger yet.
HWY_INLINE Mask has_trail(Floats kept_until, Floats age, Floats life) {
    return hn::Or(hn::And(hn::Eq(kept_until, splat(not_ended)), hn::Gt(life, splat(0))),
                  hn::And(hn::Gt(kept_until, splat(0)), hn::Lt(age, kept_until)));
}

// Calls visit(sample, alive, appender) for each vector of slots, and returns how many particles are drawn.
// A `plain` emitter has no parent, no lingering trails and no life that is cut short.
template <bool plain, class Visit>
HWY_INLINE uint32_t for_each_sample(const Particles& particles, Slice slots, const LookSettings& settings,
                                    const LookOutput& output, const Visit& visit) {
    const EmitterProgram& program = particles.program;
    const Pool pool = particles.pool;
    const uint32_t key = particles.key, lifetime = program.layout.lifetime;
    const uint32_t linger = output.extra && output.extra->lingering ? program.layout.linger : 0;
    const Floats time = splat(particles.now + settings.since_tick);
    const Floats since_tick = splat(settings.since_tick);
    const Floats least_age = splat(program.has_parent() ? least_visible_age : -FLT_MAX);

    uint32_t index = output.at;
    for (uint32_t slot = slots.begin; slot < slots.end; slot += lanes) {
        const Row row{pool, slot};
        const Floats life = row.get(column::life);
        const Floats signed_age = time - row.get(column::birth);
        Mask alive = !plain && linger ? has_trail(row.get(linger), signed_age, life) : hn::Lt(signed_age, life);
        if constexpr (!plain) alive = hn::And(alive, hn::Ge(signed_age, least_age));
        alive = hn::And(alive, before(slot, slots.end));
        const Floats age = positive_part(signed_age);
        visit(Sample{particles, settings, row, random_for(row, key), age,
                     plain ? age / life : minimum(age / row.get(lifetime), splat(1)),
                     minimum(age, since_tick) * seconds_per_tick},
              alive, Appender{packer_for(alive), index});
        index += static_cast<uint32_t>(hn::CountTrue(df, alive));
    }
    return index - output.at;
}

HWY_INLINE Floats size_factor_of(const Particles& particles, const LookSettings& settings) {
    return splat((particles.program.options.size_in_pixels ? 1 : settings.scale) * settings.size_factor);
}

// Only the basic arrays, of particles that are in the world and collide with nothing.
HWY_NOINLINE uint32_t write_plain(const Particles& particles, Slice slots, const LookSettings& settings,
                                  const LookOutput& output) {
    const BasicLooks out = output.basic;
    const uint32_t drift = particles.program.layout.drift;
    const V3 half_gravity = splat(settings.gravity) * splat(0.5f);
    const V3 wind = splat(settings.wind), anchor = splat(settings.anchor);
    const Floats size_factor = size_factor_of(particles, settings);
    const SharedColor shared(particles, settings);
    return for_each_sample<true>(
        particles, slots, settings, output, [&](const Sample& at, Mask, const Appender& append) HIBANA_VECTOR_LAMBDA {
            const Floats size = size_of(at) * size_factor;
            const Rgba color = clamped(color_of(at, shared));
            const V3 velocity = at.row.get3(column::velocity) + (drift ? wind + at.row.get3(drift) : wind);
            const V3 position = at.row.get3(column::position) + (velocity + half_gravity * at.ahead) * at.ahead;
            append.put(out.size, size);
            append.put3(out.x, out.y, out.z, position + anchor);
            append.put(out.color, from_bits(pack(color)));
        });
}

HWY_INLINE void put_place(const Sample& at, const LookOutput& output, Floats size_factor, const Appender& append) {
    const LookSettings& settings = at.settings;
    const BasicLooks& out = output.basic;
    const ExtraLooks* const extra = output.extra;
    const bool wants_velocity = extra && extra->velocity[0];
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
    append.put(out.size, size_of(at) * size_factor);
}

// All but the axes; and if they are `posed`, all but what put_poses() does.
HWY_NOINLINE uint32_t write_general(const Particles& particles, Slice slots, const LookSettings& settings,
                                    const LookOutput& output, bool posed) {
    const EmitterProgram& program = particles.program;
    const ExtraLooks* const extra = output.extra;
    const Floats size_factor = size_factor_of(particles, settings);
    const SharedColor shared(particles, settings);
    const bool rolls = extra && extra->rotation && !rotation_is_from_axes(program, settings);
    return for_each_sample<false>(particles, slots, settings, output,
                                  [&](const Sample& at, Mask alive, const Appender& append) HIBANA_VECTOR_LAMBDA {
                                      if (!posed) put_place(at, output, size_factor, append);
                                      Rgba color = color_of(at, shared);
                                      if (program.layout.parent_color)
                                          color = color * parent_color_of(particles, settings.parents, at.row, alive);
                                      color = clamped(tinted_and_faded(at, color));
                                      if (settings.hue_shift != 0)
                                          color =
                                              clamped(shift_hue(color, settings.hue_shift) * splat(settings.last_tint));
                                      append.put(output.basic.color, from_bits(pack(color)));
                                      if (!extra) return;
                                      if (extra->exact_color[0]) {
                                          append.put3(extra->exact_color[0], extra->exact_color[1],
                                                      extra->exact_color[2], {color.r, color.g, color.b});
                                          append.put(extra->exact_color[3], color.a);
                                      }
                                      put_extras(at, *extra, append);
                                      if (rolls) append.put(extra->rotation, roll_of(at));
                                  });
}

// Places, sizes, velocities and axes.
[[maybe_unused]] void put_poses(PoseBlock& block, const Appender* appenders, const LookOutput& output) {
    const EmitterProgram& program = block.particles.program;
    const LookSettings& settings = block.settings;
    const BasicLooks& out = output.basic;
    const ExtraLooks* const extra = output.extra;
    const Floats size_factor = size_factor_of(block.particles, settings);
    const bool turned = extra && extra->rotation && rotation_is_from_axes(program, settings);
    const PoseNeeds needs{extra && extra->velocity[0], extra && (extra->axes[0][0] || turned)};
    find_poses(block, needs, extra && extra->keeps_heading);
    for (uint32_t i = 0; i < block.count; ++i) {
        const Sample at = block.sample(i);
        const Pose& pose = block.poses[i];
        const Appender append = appenders[i];
        append.put3(out.x, out.y, out.z, limit(pose.position, origin_limit) + splat(settings.anchor));
        Floats size = size_of(at) * size_factor * hn::Abs(pose.own_scale) * pose.parent_size;
        if (program.has_parent() && !program.options.size_in_pixels) size = size * pose.space_scale;
        append.put(out.size, minimum(size, splat(origin_limit)));
        if (needs.axes) put_axes(at, pose, *extra, append);
        if (needs.velocity)
            append.put3(extra->velocity[0], extra->velocity[1], extra->velocity[2],
                        limit(pose.velocity, speed_limit) * splat(extra->velocity_factor));
    }
}

// Whether the pose can change no more of a particle than its axes.
bool only_turns(const EmitterProgram& program) {
    return !program.has_parent() && !program.has_offset() && program.target < 0 && !program.uniform_scale.used &&
           program.options.align != Align::velocity;
}

// For particles that only turn.
[[maybe_unused]] void put_turns(PoseBlock& block, const Appender* appenders, const LookOutput& output) {
    const LookSettings& settings = block.settings;
    const uint32_t born_with = block.particles.program.layout.axes, count = block.count;
    const Pool pool = block.particles.pool;
    for (uint32_t slot = block.slots[0]; born_with && slot <= block.slots[count - 1]; slot += max_lanes)
        HIBANA_UNROLL(9)
    for (uint32_t k = 0; k < 9; ++k) prefetch(pool[born_with + k] + slot);
    orient(block, false);

    const auto& scale = block.particles.program.scale;
    const bool in_space = settings.to_world != nullptr, stretches = scale[0].used || scale[1].used || scale[2].used;
    const glm::mat3 space = in_space ? settings.to_world->axes * (1 / std::max(settings.scale, 1e-18f)) : glm::mat3(1);
    float* out[3][3];
    std::memcpy(out, output.extra->axes, sizeof out);
    for (uint32_t i = 0; i < count; ++i) {
        const M3 at_birth = born_with ? Row{pool, block.slots[i]}.get9(born_with) : splat(glm::mat3(1));
        const M3& own = block.poses[i].axes;
        const Appender append = appenders[i];
        HIBANA_UNROLL(3)
        for (int k = 0; k < 3; ++k) {
            if (k == 2 && !out[k][0]) break;
            V3 axis = at_birth * (k == 0 ? own.x : k == 1 ? own.y : own.z);
            if (HWY_UNLIKELY(in_space || stretches)) axis = limit(in_space ? space * axis : axis, axis_limit);
            append.put3(out[k][0], out[k][1], out[k][2], axis);
        }
    }
}

// `put` is one of the two above.
[[maybe_unused]] HWY_NOINLINE void write_in_blocks(const Particles& particles, Slice slots,
                                                   const LookSettings& settings, LookOutput output,
                                                   decltype(&put_poses) put) {
    PoseBlock block(particles, settings);
    Appender appenders[PoseBlock::most];
    for (; slots.begin < slots.end; slots.begin += PoseBlock::most * lanes) {
        block.count = 0;
        output.at += for_each_sample<false>(
            particles, {slots.begin, std::min(slots.begin + PoseBlock::most * lanes, slots.end)}, settings, output,
            [&](const Sample& at, Mask alive, const Appender& append) HIBANA_VECTOR_LAMBDA {
                appenders[block.count] = append;
                block.add(at, alive);
            });
        put(block, appenders, output);
    }
}

bool wants_more_than_axes(const ExtraLooks& extra) {
    return extra.rotation || extra.brightness || extra.frame || extra.erosion || extra.velocity[0] ||
           extra.exact_color[0] || extra.slot || extra.life_share || extra.age || extra.id;
}

// Two loops over half the arrays each are much faster than one over all of them.
uint32_t look(const Particles& particles, Slice slots, const LookSettings& settings, const LookOutput& output) {
    const EmitterProgram& program = particles.program;
    const ExtraLooks* extra = output.extra;
    const bool axes = extra && extra->axes[0][0];
    const bool posed = !only_turns(program) || (axes && extra->lingering) ||
                       (extra && extra->rotation && rotation_is_from_axes(program, settings));
    if constexpr (lanes < 8 && !has_shared_kernels) {
        if (posed || axes) return HIBANA_STAND_IN::look_kernels.look(particles, slots, settings, output);
    } else {
        if (posed || axes) write_in_blocks(particles, slots, settings, output, posed ? put_poses : put_turns);
    }
    const bool plain = !posed && !(extra && (!axes || wants_more_than_axes(*extra))) && !settings.to_world &&
                       settings.colliders.empty() && !program.layout.tint && program.layout.lifetime == column::life &&
                       settings.hue_shift == 0 && !fades(particles, settings);
    return plain ? write_plain(particles, slots, settings, output)
                 : write_general(particles, slots, settings, output, posed);
}

} // namespace

const LookKernels look_kernels{look};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
