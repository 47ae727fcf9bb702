// How particles look between ticks, as arrays for drawing and as poses for their children.
#include "core/sim/kernels/pose.hpp"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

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

// The loops differ in what they can leave out.
enum class LookPath : uint8_t {
    plain,   // only the basic arrays, with room to spare, of particles that are in the world and collide with nothing
    general, // anything but a pose
    posed
};

HWY_INLINE void put_extras(const Sample& at, const ExtraLooks& out, const Appender& append) {
    const EmitterProgram& program = at.particles.program;
    const Floats t = at.life_share;
    const Floats seconds = at.age * seconds_per_tick;
    if (out.brightness)
        append.put(out.brightness,
                   positive_part(evaluate(program.brightness_over_life, t) * at.settings.brightness_factor));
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

// Takes out of a pose's axes the scale that the size has.
HWY_INLINE Floats axes_factor(const Pose& pose) {
    return hn::CopySign(splat(1), pose.own_scale) / maximum(pose.space_scale, splat(1e-18f));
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

template <LookPath path>
HWY_NOINLINE uint32_t look_at_all(const Particles& particles, Slice slots, const LookSettings& settings,
                                  const LookOutput& output) {
    constexpr bool plain = path == LookPath::plain;
    const EmitterProgram& program = particles.program;
    const Pool pool = particles.pool;
    const BasicLooks out = output.basic;
    const ExtraLooks* const extra = output.extra;
    const uint32_t drift = program.layout.drift;
    const uint32_t lifetime = program.layout.lifetime;
    const Floats time = splat(particles.now + settings.since_tick);
    const Floats since_tick = splat(settings.since_tick);
    const V3 half_gravity = splat(settings.gravity) * splat(0.5f);
    const V3 wind = splat(settings.wind);
    const V3 anchor = splat(settings.anchor);
    const bool in_pixels = program.options.size_in_pixels;
    const Floats size_factor = splat((in_pixels ? 1 : settings.scale) * settings.size_factor);
    const SharedColor shared(particles, settings);
    const bool lingering = !plain && extra && extra->lingering;
    const bool turned = extra && extra->rotation && rotation_is_from_axes(program, settings);
    const PoseNeeds needs{extra && extra->velocity[0], extra && (extra->axes[0][0] || turned)};

    uint32_t index = output.at;
    for (uint32_t slot = slots.begin; slot < slots.end; slot += lanes) {
        const Row row{pool, slot};
        const Floats life = row.get(column::life);
        const Floats signed_age = time - row.get(column::birth);
        Mask alive = hn::And(before(slot, slots.end), hn::Lt(signed_age, life));
        if (lingering)
            alive = hn::And(before(slot, slots.end), has_trail(row.get(program.layout.linger), signed_age, life));
        if (path == LookPath::posed && program.has_parent())
            alive = hn::And(alive, hn::Ge(signed_age, splat(least_visible_age)));
        const Appender append{packer_for(alive), static_cast<uint32_t>(hn::CountTrue(df, alive)), index,
                              !plain && output.end - index < lanes};
        index += append.count;
        const Floats age = positive_part(signed_age);
        const Sample at{particles,
                        settings,
                        row,
                        random_for(row, particles.key),
                        age,
                        plain ? age / life : minimum(age / row.get(lifetime), splat(1)),
                        minimum(age, since_tick) * seconds_per_tick};

        Floats size = size_of(at) * size_factor;
        Rgba color = color_of(at, shared);
        Kinematics motion;
        if constexpr (plain) {
            const V3 velocity = row.get3(column::velocity) + (drift ? wind + row.get3(drift) : wind);
            motion.position = row.get3(column::position) + (velocity + half_gravity * at.ahead) * at.ahead;
        } else if constexpr (path == LookPath::general) {
            motion = extrapolate(at);
            if (needs.velocity && extra->keeps_heading) motion.velocity = keep_heading(at, motion.velocity);
            if (settings.to_world) motion.position = place(*settings.to_world, motion.position);
        } else {
            Pose pose;
            find_pose(at, alive, needs, extra && extra->keeps_heading, pose);
            motion = {limit(pose.position, origin_limit),
                      needs.velocity ? limit(pose.velocity, speed_limit) : pose.velocity};
            size = size * hn::Abs(pose.own_scale) * pose.parent_size;
            if (program.has_parent() && !in_pixels) size = size * pose.space_scale;
            size = minimum(size, splat(origin_limit));
            if (program.layout.parent_color) color = color * pose.parent_color;
            if (needs.axes) put_axes(at, pose, *extra, append);
        }
        if constexpr (!plain) {
            color = tinted_and_faded(at, color);
            if (settings.hue_shift != 0)
                color = shift_hue(clamped(color), settings.hue_shift) * splat(settings.last_tint);
        }
        color = clamped(color);
        append.put(out.size, size);
        append.put3(out.x, out.y, out.z, motion.position + anchor);
        append.put(out.color, from_bits(pack(color)));

        if (plain || !extra) continue;
        put_extras(at, *extra, append);
        if (extra->rotation && !turned) append.put(extra->rotation, roll_of(at));
        if (needs.velocity) {
            const V3 velocity = motion.velocity * splat(extra->velocity_factor);
            const bool is_local = path == LookPath::general && settings.to_world;
            append.put3(extra->velocity[0], extra->velocity[1], extra->velocity[2],
                        is_local ? settings.to_world->axes * velocity : velocity);
        }
        if (extra->exact_color[0]) {
            append.put3(extra->exact_color[0], extra->exact_color[1], extra->exact_color[2],
                        {color.r, color.g, color.b});
            append.put(extra->exact_color[3], color.a);
        }
    }
    return index - output.at;
}

// Whether the pose can change no more of a particle than its axes.
bool only_turns(const EmitterProgram& program) {
    return !program.has_parent() && !program.has_offset() && program.target < 0 && !program.uniform_scale.used &&
           program.options.align != Align::velocity;
}

// For particles that only turn. Two loops over half the arrays each are much faster than one over all of them.
HWY_FLATTEN HWY_NOINLINE void write_axes(const Particles& particles, Slice slots, const LookSettings& settings,
                                         const LookOutput& output) {
    constexpr uint32_t slots_ahead = 64;
    const Layout& layout = particles.program.layout;
    const float factor = settings.to_world ? 1 / std::max(settings.scale, 1e-18f) : 1;
    const glm::mat3 space = settings.to_world ? settings.to_world->axes * factor : glm::mat3(1);
    const auto& out = output.extra->axes;
    uint32_t index = output.at;
    for (uint32_t slot = slots.begin; slot < slots.end; slot += lanes) {
        const Row row{particles.pool, slot};
        for (uint32_t k = 0; layout.axes && slot + slots_ahead < slots.end && k < 9; ++k)
            prefetch(particles.pool[layout.axes + k] + slot + slots_ahead);
        const Floats signed_age = particles.now + settings.since_tick - row.get(column::birth);
        const Mask alive = hn::And(before(slot, slots.end), hn::Lt(signed_age, row.get(column::life)));
        const Appender append{packer_for(alive), static_cast<uint32_t>(hn::CountTrue(df, alive)), index,
                              output.end - index < lanes};
        index += append.count;
        const Floats age = positive_part(signed_age);
        const Sample at{particles, settings, row, random_for(row, particles.key), age, age / row.get(layout.lifetime),
                        splat(0)};

        Pose pose;
        pose.axes = !layout.axes        ? splat(space)
                    : settings.to_world ? space * row.get9(layout.axes)
                                        : row.get9(layout.axes);
        orient(at, pose);
        append.put3(out[0][0], out[0][1], out[0][2], limit(pose.axes.x, axis_limit));
        append.put3(out[1][0], out[1][1], out[1][2], limit(pose.axes.y, axis_limit));
        if (out[2][0]) append.put3(out[2][0], out[2][1], out[2][2], limit(pose.axes.z, axis_limit));
    }
}

bool wants_more_than_axes(const ExtraLooks& extra) {
    return extra.rotation || extra.brightness || extra.frame || extra.erosion || extra.velocity[0] ||
           extra.exact_color[0] || extra.slot || extra.life_share || extra.age || extra.id;
}

uint32_t look(const Particles& particles, Slice slots, const LookSettings& settings, const LookOutput& output) {
    const EmitterProgram& program = particles.program;
    const ExtraLooks* extra = output.extra;
    const bool axes = extra && extra->axes[0][0];
    if (!only_turns(program) || (axes && extra->lingering) ||
        (extra && extra->rotation && rotation_is_from_axes(program, settings)))
        return look_at_all<LookPath::posed>(particles, slots, settings, output);
    if (axes) write_axes(particles, slots, settings, output);
    if (axes && !wants_more_than_axes(*extra))
        return look(particles, slots, settings, {output.basic, nullptr, output.at, output.end});
    if (extra || settings.to_world || !settings.colliders.empty() || program.layout.tint ||
        program.layout.lifetime != column::life || settings.hue_shift != 0 || fades(particles, settings))
        return look_at_all<LookPath::general>(particles, slots, settings, output);
    if (output.end == no_end) return look_at_all<LookPath::plain>(particles, slots, settings, output);

    // The plain loop never checks for room, so it takes only as many slots as surely fit.
    LookOutput rest = output;
    while (slots.begin < slots.end) {
        const uint32_t fitting = (rest.end - rest.at) / lanes * lanes;
        if (fitting == 0) return rest.at - output.at + look_at_all<LookPath::general>(particles, slots, settings, rest);
        const uint32_t end = slots.size() < fitting ? slots.end : slots.begin + fitting;
        rest.at += look_at_all<LookPath::plain>(particles, {slots.begin, end}, settings, rest);
        slots.begin = end;
    }
    return rest.at - output.at;
}

void write_poses(const Particles& particles, Slice slots, const LookSettings& settings, const PoseOutput& output) {
    const EmitterProgram& program = particles.program;
    const SharedColor shared(particles, settings);
    for (uint32_t slot = slots.begin; slot < slots.end; slot += lanes) {
        const Row row{particles.pool, slot};
        const Floats birth = row.get(column::birth);
        const Floats life = row.get(column::life);
        const Mask wanted = hn::And(before(slot, slots.end), hn::Lt(output.alive_at - birth, life));
        if (!any(wanted)) continue;
        const Floats age = positive_part(particles.now + settings.since_tick - birth);
        const Floats overdue = positive_part(age - positive_part(life));
        const Sample at{particles,
                        settings,
                        row,
                        random_for(row, particles.key),
                        age - overdue,
                        life_share(age - overdue, row.get(program.layout.lifetime)),
                        (minimum(age, splat(settings.since_tick > 0 ? settings.since_tick : 0)) - overdue) *
                            seconds_per_tick};
        Pose pose;
        find_pose(at, wanted, {!output.position_only, !output.position_only || output.trail_axis.data}, false, pose);

        const Row out{output.columns, output.first_slot + (slot - slots.begin)};
        out.set3_where(wanted, pose_column::position, limit(pose.position, origin_limit));
        if (output.trail_axis.data) {
            const V3 axis = pose.axes * splat(unit_vector(program.desc->trail.lock_axis));
            Row{output.trail_axis, out.slot}.set3_where(wanted, 0, limit(axis * axes_factor(pose), axis_limit));
        }
        if (output.position_only) continue;
        const M3 axes = pose.axes * away_from_zero(pose.own_scale);
        out.set3_where(wanted, pose_column::axes, limit(axes.x, axis_limit));
        out.set3_where(wanted, pose_column::axes + 3, limit(axes.y, axis_limit));
        out.set3_where(wanted, pose_column::axes + 6, limit(axes.z, axis_limit));
        out.set3_where(wanted, pose_column::velocity, limit(pose.velocity, speed_limit));
        out.set_where(wanted, pose_column::size,
                      limit(size_of(at) * pose.parent_size * settings.size_factor, axis_limit));
        const Rgba color =
            program.layout.parent_color ? color_of(at, shared) * pose.parent_color : color_of(at, shared);
        out.set_where(wanted, pose_column::color, from_bits(pack(clamped(tinted_and_faded(at, color)))));
    }
}

} // namespace

const LookKernels look_kernels{look, write_poses};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
