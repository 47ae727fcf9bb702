// Births: where on the shape, how fast, and for how long.
#include "core/sim/kernels/color_vectors.hpp"
#include "core/sim/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

// For 0 to 1: a guess from the exponent's bits, then Newton's method.
HWY_INLINE Floats cube_root(Floats value) {
    const Floats x = maximum(value, splat(1e-12f));
    Floats root = from_bits(truncated(signed_to_float(bits_of(x)) * (1.0f / 3)) + splat_u32(0x2a514067));
    for (int i = 0; i < 3; ++i) root = (root + root + x / (root * root)) * (1.0f / 3);
    return root;
}

// Three numbers from 0 to 1 that pick a place on a shape. Even spacing orders births along `u`.
struct Coordinates {
    Floats u, v, w;
};

HWY_INLINE Floats stride_through(Uints number, uint32_t irrational) {
    return fraction_of(hn::Mul(number, splat_u32(irrational)));
}

HWY_INLINE Coordinates coordinates(const Shape& shape, const Random& random, Uints id, Uints in_run,
                                   uint32_t burst_size) {
    constexpr uint32_t root_two_bits = 0x6a09e667;
    constexpr uint32_t root_three_bits = 0xbb67ae85;
    if (!shape.even)
        return {random.uniform(Channel::shape_u), random.uniform(Channel::shape_v), random.uniform(Channel::shape_w)};
    if (burst_size < 2)
        return {stride_through(id, golden_ratio_bits), stride_through(id, root_two_bits),
                stride_through(id, root_three_bits)};

    // Lines and arcs reach both ends; areas and volumes take the middle of each band.
    const bool has_ends = shape.form == Shape::Form::line || (shape.form == Shape::Form::ring && !shape.closed);
    const Floats step = signed_to_float(in_run) + (has_ends || shape.closed ? 0.0f : 0.5f);
    return {step / splat(static_cast<float>(burst_size - (has_ends ? 1 : 0))),
            stride_through(in_run, golden_ratio_bits), stride_through(in_run, root_two_bits)};
}

// Keeps `u` to one of the shape's steps: in turn when the spacing is even, and otherwise the one that it falls on.
HWY_INLINE Floats on_step(const Shape& shape, Floats u, Uints number) {
    const auto steps = static_cast<float>(shape.steps);
    const Floats n = signed_to_float(number);
    const Floats step = shape.even ? n - hn::Floor((n + 0.5f) / splat(steps)) * steps : hn::Floor(u * steps);
    return step / splat(shape.closed || shape.steps == 1 ? steps : steps - 1);
}

struct ShapePoint {
    V3 position;
    V3 outward;
};

// Anticlockwise about +y, from +x.
HWY_NOINLINE V3 around_y(Floats turns, Floats radius, Floats height) {
    const Angle angle = angle_of(turns);
    return {angle.cos * radius, height, 0.0f - angle.sin * radius};
}

HWY_INLINE Floats either_side(Floats unit_number) { return hn::CopySign(splat(1), unit_number - 0.5f); }

HWY_INLINE ShapePoint on_box(const Shape& shape, const Coordinates& at, const Random& random) {
    V3 corner{at.u - 0.5f, at.v - 0.5f, at.w - 0.5f};
    if (shape.hollow) {
        const Floats face = random.uniform(Channel::shape_face);
        const Mask on_x = hn::Lt(face, splat(shape.face_shares[0]));
        const Mask on_x_or_y = hn::Lt(face, splat(shape.face_shares[1]));
        corner = {select(on_x, either_side(at.u) * 0.5f, corner.x),
                  select(hn::AndNot(on_x, on_x_or_y), either_side(at.v) * 0.5f, corner.y),
                  select(on_x_or_y, corner.z, either_side(at.w) * 0.5f)};
    }
    const V3 position{corner.x * shape.size.x, corner.y * shape.size.y, corner.z * shape.size.z};
    return {position, unit_or_up(position, length(position))};
}

// Uniform by length, area or volume.
HWY_INLINE ShapePoint on_shape(const Shape& shape, const Coordinates& at, const Random& random, bool flat) {
    const Floats zero = splat(0);
    switch (shape.form) {
    case Shape::Form::ball: {
        const Floats height = 1.0f - at.u * shape.polar_span;
        const V3 outward = around_y(at.v * shape.arc, sine_from_cosine(height), height);
        return {outward * (shape.hollow ? splat(shape.radius) : cube_root(at.w) * shape.radius), outward};
    }
    case Shape::Form::ring:
    case Shape::Form::disc: {
        const bool ring = shape.form == Shape::Form::ring;
        const V3 outward = around_y((ring ? at.u : at.v) * shape.arc, splat(1), zero);
        const Floats squared =
            lerp(shape.inner_radius * shape.inner_radius, shape.radius * shape.radius, ring ? at.v : at.u);
        return {outward * hn::Sqrt(squared), outward};
    }
    case Shape::Form::box: return on_box(shape, at, random);
    case Shape::Form::cone: {
        const Floats radius = shape.hollow ? splat(shape.radius) : hn::Sqrt(at.w) * shape.radius;
        const V3 on_base = around_y(at.v * shape.arc, radius, splat(shape.length));
        return {on_base * (shape.hollow ? hn::Sqrt(at.u) : cube_root(at.u)), unit_or_up(on_base, length(on_base))};
    }
    case Shape::Form::wedge: {
        const V3 on_base{(shape.hollow ? either_side(at.v) : lerp(-1, 1, at.v)) * shape.radius, splat(shape.length),
                         zero};
        return {on_base * (shape.hollow ? at.u : hn::Sqrt(at.u)), unit_or_up(on_base, length(on_base))};
    }
    case Shape::Form::line: {
        const Angle angle = flat ? Angle{zero, either_side(at.v)} : angle_of(at.v);
        return {{(at.u - 0.5f) * shape.length, zero, zero}, {zero, angle.cos, angle.sin}};
    }
    case Shape::Form::polar:  // see on_polar
    case Shape::Form::source: // one that could not be loaded, which the editor plays as a point
    case Shape::Form::point: break;
    }
    return {{zero, zero, zero}, {zero, splat(1), zero}};
}

// Also gives the tilt and the turn that lead there, which aligned particles take as their axes.
HWY_NOINLINE ShapePoint on_polar(const PolarDesc& polar, const Coordinates& at, const Random& random, M3& swing) {
    const Floats turn =
        lerp(polar.turn.min, polar.turn.max, at.u) + random.pick({-polar.jitter, polar.jitter}, Channel::shape_face);
    const Floats tilt = random.pick(polar.tilt, Channel::shape_v);
    swing = rotation_about(splat(polar.axis), angle_of(turn * (1.0f / 360))) *
            rotation_about(splat(glm::vec3(1, 0, 0)), angle_of(tilt * (1.0f / 360)));
    const V3 outward = swing * splat(polar.direction);
    return {outward * random.pick(polar.distance, Channel::shape_w), outward};
}

// On a mesh or in an image, whose colour there multiplies `tint` if the shape asks for that.
HWY_NOINLINE ShapePoint on_source(const EmitterProgram& program, const Shape& shape, const Coordinates& at,
                                  Uints& tint) {
    HWY_ALIGN float u[lanes], v[lanes], w[lanes], positions[3][lanes], outwards[3][lanes];
    HWY_ALIGN uint32_t colors[lanes];
    hn::Store(at.u, df, u);
    hn::Store(at.v, df, v);
    hn::Store(at.w, df, w);
    for (size_t lane = 0; lane < lanes; ++lane) {
        const ShapeSource::Point point = program.shape_source->sample(u[lane], v[lane], w[lane], shape.even);
        const float position[] = {point.position.x, point.position.y, program.flat ? 0 : point.position.z};
        const float outward[] = {point.outward.x, point.outward.y, program.flat ? 0 : point.outward.z};
        for (size_t axis = 0; axis < 3; ++axis) {
            positions[axis][lane] = position[axis];
            outwards[axis][lane] = outward[axis];
        }
        colors[lane] = std::bit_cast<uint32_t>(point.color);
    }
    if (shape.tints) tint = pack(unpack(tint) * unpack(hn::Load(du, colors)));
    const V3 position{hn::Load(df, positions[0]), hn::Load(df, positions[1]), hn::Load(df, positions[2])};
    const V3 outward{hn::Load(df, outwards[0]), hn::Load(df, outwards[1]), hn::Load(df, outwards[2])};
    return {position * splat(shape.length), unit_or_up(outward, length(outward))};
}

// Uniform over the cone's solid angle, or over its angle in the plane.
HWY_INLINE V3 scatter(const Particles& particles, const V3& aim, const Random& random) {
    const EmitterConstants::Birth& birth = particles.constants.birth;
    const Floats tilt = random.uniform(Channel::spread_tilt);
    if (!particles.program.flat)
        return within_cone(aim, lerp(1, birth.spread_cosine, tilt), angle_of(random.uniform(Channel::spread_turn)));
    const Angle angle = angle_of(lerp(-1, 1, tilt) * (birth.spread / 360));
    return {aim.x * angle.cos - aim.y * angle.sin, aim.x * angle.sin + aim.y * angle.cos, aim.z};
}

HWY_INLINE V3 launch_direction(const Particles& particles, const V3& outward, const Random& random) {
    const EmitterConstants::Birth& birth = particles.constants.birth;
    const V3 aim = particles.program.options.aims_outward ? birth.shape.rotation * outward : splat(birth.direction);
    return birth.spread > 0 ? scatter(particles, aim, random) : aim;
}

HWY_INLINE V3 launch_velocity(const EmitterConstants::Birth& birth, const V3& direction, const Random& random) {
    V3 velocity = direction * random.pick(birth.speed, Channel::speed) + splat(birth.velocity);
    if (const glm::vec3& spread = birth.velocity_spread; spread != glm::vec3(0))
        velocity = velocity + V3{random.pick({-spread.x, spread.x}, Channel::velocity_x),
                                 random.pick({-spread.y, spread.y}, Channel::velocity_y),
                                 random.pick({-spread.z, spread.z}, Channel::velocity_z)};
    return velocity;
}

// The field is read in the effect's space, so its pattern moves with the effect.
HWY_INLINE Mask passes_mask(const Particles& particles, const V3& position, const Random& random, double time) {
    HWY_ALIGN float x[lanes], y[lanes], z[lanes], values[lanes];
    hn::Store(position.x, df, x);
    hn::Store(position.y, df, y);
    hn::Store(position.z, df, z);
    const EmitterConstants::Birth& birth = particles.constants.birth;
    const NoiseField& field = *particles.program.mask;
    // A plane of noise lies on the floor of a 3D effect.
    const bool on_floor = !particles.program.flat && field.desc().dimensions == 2;
    field.sample(Points{x, on_floor ? z : y, on_floor ? nullptr : z, lanes, birth.mask_frequency}, time, values);
    return hn::Gt(hn::Load(df, values),
                  (random.uniform(Channel::mask) - 0.5f) * birth.mask_softness + birth.mask_threshold);
}

// Part of the way from one vector to another. A plain blend would be shorter than both, and nothing at all half way
// through a flip.
HWY_INLINE V3 blend_keeping_length(const V3& from, const V3& to, Floats share) {
    const V3 blended = lerp(from, to, share);
    const Floats blended_length = length(blended), wanted = lerp(length(from), length(to), share);
    return select(hn::Gt(blended_length, wanted * 1e-3f), unit(blended, blended_length) * wanted, to);
}

// A sweep at each lane's moment of birth.
struct SweepLanes {
    const Sweep& sweep;
    Floats share;
    bool turns;

    HWY_INLINE SweepLanes(const Sweep& swept, Floats in_run)
        : sweep(swept), share(saturate(in_run * swept.step + swept.start)),
          turns(swept.from && swept.from->axes != swept.to->axes) {}

    HWY_INLINE V3 vector(const V3& v) const {
        return !sweep.to ? v : sweep.from ? moving_vector(v) : sweep.to->axes * v;
    }
    HWY_INLINE V3 point(const V3& p) const {
        return !sweep.to ? p : sweep.from ? moving_point(p) : place(*sweep.to, p);
    }

    HWY_NOINLINE V3 moving_vector(V3 v) const {
        const V3 first = sweep.from->axes * v, last = sweep.to->axes * v;
        return turns ? blend_keeping_length(first, last, share) : lerp(first, last, share);
    }
    HWY_NOINLINE V3 moving_point(V3 p) const {
        if (turns) return moving_vector(p) + lerp(splat(sweep.from->origin), splat(sweep.to->origin), share);
        return lerp(place(*sweep.from, p), place(*sweep.to, p), share);
    }
};

// From the emitter's own space into that of its particles.
struct BirthSpace {
    SweepLanes inner, outer;

    HWY_INLINE V3 point(const V3& p) const { return outer.point(inner.point(p)); }
    HWY_INLINE V3 vector(const V3& v) const { return outer.vector(inner.vector(v)); }
};

// With +y along the unit vector and x level, so that particles all round the y axis look alike.
HWY_INLINE M3 level_axes_along(const V3& up) {
    const V3 level{up.z, splat(0), 0.0f - up.x};
    const Floats level_length = length(level);
    const V3 x = select(hn::Gt(level_length, splat(1e-6f)), unit(level, level_length), splat(glm::vec3(1, 0, 0)));
    return {x, up, cross(x, up)};
}

HWY_NOINLINE void set_birth_axes(const Particles& particles, const Row& row, const BirthSpace& space, float scale,
                                 const V3& outward, const M3* swing, const V3& launch) {
    const EmitterProgram& program = particles.program;
    const glm::mat3& turn = particles.constants.birth.shape.rotation;
    M3 axes = splat(glm::mat3(1));
    if (program.options.align == Align::launch)
        axes = program.flat ? flat_axes_along(launch) : level_axes_along(launch);
    if (program.options.align == Align::outward)
        axes = swing          ? turn * *swing
               : program.flat ? flat_axes_along(turn * outward)
                              : turn * level_axes_along(outward);
    HIBANA_UNROLL(1)
    for (uint32_t i = 0; i < 3; ++i) {
        const V3& axis = i == 0 ? axes.x : i == 1 ? axes.y : axes.z;
        row.set3(program.layout.axes + 3 * i, limit(space.vector(axis) * splat(scale), axis_limit));
    }
}

HWY_INLINE void set_optional_columns(const EmitterProgram& program, const Row& row, const BirthSpace& space,
                                     const V3& launch, const Births& births, Uints tint, uint32_t strand) {
    const Layout& layout = program.layout;
    if (layout.origin) row.set3(layout.origin, space.point(splat(program.mount.position)));
    if (layout.launch) row.set3(layout.launch, launch);
    if (layout.tint) row.set(layout.tint, from_bits(tint));
    if (layout.strand) row.set(layout.strand, from_bits(splat_u32(strand)));
    if (layout.heading) row.set(layout.heading, heading_of(launch.x, launch.y));
    if (layout.impact) row.set(layout.impact, splat(0));
    if (layout.impact) row.set3(layout.impact_normal, splat(glm::vec3(0)));
    if (layout.last_velocity) row.set3(layout.last_velocity, launch + splat(births.carried_velocity));
    for (uint32_t i = 0; i < layout.trail_slots; ++i) row.set3(layout.trail + 3 * i, row.get3(column::position));
    if (layout.lifetime == column::life) return;
    const Floats lifetime = row.get(column::life);
    const Floats life = minimum(select(hn::Gt(lifetime, splat(0)), lifetime + program.hold, lifetime),
                                births.end - row.get(column::birth));
    row.set(layout.lifetime, lifetime);
    row.set(column::life, select(hn::Gt(life, splat(shortest_life)), life, splat(gone_life)));
}

void spawn(const Particles& particles, Slice slots, const Births& births, const SpawnSettings& settings) {
    const EmitterProgram& program = particles.program;
    const EmitterConstants::Birth& birth = particles.constants.birth;
    const Shape& shape = birth.shape;
    const bool polar = shape.form == Shape::Form::polar;
    for (uint32_t done = 0; done < slots.size(); done += lanes) {
        const Row row{particles.pool, slots.begin + done};
        const Uints id = iota(settings.first_id + done);
        const Uints in_run = iota(births.first_in_run + done);
        const Random random = random_for(id, particles.key);
        const BirthSpace space{{births.inner, signed_to_float(in_run)}, {births.outer, signed_to_float(in_run)}};

        ShapePoint point{splat(shape.transform.origin), splat(birth.direction)};
        Uints tint = splat_u32(births.tint);
        M3 swing;
        if (shape.form != Shape::Form::point) {
            Coordinates at = coordinates(shape, random, id, in_run, births.burst_size);
            if (shape.steps > 0) at.u = on_step(shape, at.u, iota((settings.first_step + done) % shape.steps));
            point = polar                  ? on_polar(shape.polar, at, random, swing)
                    : program.shape_source ? on_source(program, shape, at, tint)
                                           : on_shape(shape, at, random, program.flat);
            point.position = place(shape.transform, point.position);
        }

        const Floats life = random.pick(birth.lifetime, Channel::lifetime) * static_cast<float>(ticks_per_second);
        Mask born = hn::Gt(life, splat(shortest_life));
        if (program.mask) born = hn::And(born, passes_mask(particles, point.position, random, settings.noise_time));
        if (program.orbits) {
            const OrbitOffset offset = orbit_offset(particles, random, splat(0), splat(1));
            const glm::vec3* axes = particles.constants.motion.orbit_axes;
            point.position = point.position + splat(axes[0]) * offset.u + splat(axes[1]) * offset.v;
        }
        const Floats pace = program.options.keep_reach ? reach_time_scale(program, life) * settings.speed_factor
                                                       : splat(settings.speed_factor);
        const V3 direction = launch_direction(particles, point.outward, random);
        const V3 own_launch = launch_velocity(birth, direction, random);
        const V3 launch = space.vector(own_launch * pace);

        row.set3(column::position, space.point(point.position));
        row.set3(column::velocity, launch * splat(program.speed_over_life.first) + splat(births.carried_velocity));
        row.set(column::birth, signed_to_float(in_run) * births.birth_step + births.first_birth);
        row.set(column::life, select(born, life, splat(gone_life)));
        row.set(column::id, from_bits(id));
        if (program.layout.columns == column::always) continue;
        set_optional_columns(program, row, space, launch, births, tint, settings.strand);
        if (!program.layout.axes) continue;
        const Floats speed = length(own_launch);
        set_birth_axes(particles, row, space, births.axes_scale, point.outward, polar ? &swing : nullptr,
                       select(hn::Gt(speed, splat(shortest_length)), unit(own_launch, speed), direction));
    }
}

} // namespace

const SpawnKernels spawn_kernels{spawn};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
