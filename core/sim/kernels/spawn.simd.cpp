// Births: where on the shape, how fast, and for how long.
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

// In radians, to about 1e-5 (Abramowitz and Stegun, 4.4.47).
HWY_INLINE Floats heading_of(Floats x, Floats y) {
    const Floats across = hn::Abs(x);
    const Floats up = hn::Abs(y);
    const Floats t = minimum(across, up) / maximum(maximum(across, up), splat(1e-30f));
    const Floats tt = t * t;
    Floats angle = t * (tt * (tt * (tt * (tt * 0.0208351f - 0.0851330f) + 0.1801410f) - 0.3302995f) + 0.9998660f);
    angle = select(hn::Gt(up, across), static_cast<float>(pi / 2) - angle, angle);
    return hn::CopySign(select(hn::Lt(x, splat(0)), static_cast<float>(pi) - angle, angle), y);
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

struct ShapePoint {
    V3 position;
    V3 outward;
};

// Anticlockwise about +y, from +x.
HWY_INLINE V3 around_y(Floats turns, Floats radius, Floats height) {
    const Angle angle = angle_of(turns);
    return {angle.cos * radius, height, 0.0f - angle.sin * radius};
}

HWY_INLINE Floats sine_from_cosine(Floats cosine) { return hn::Sqrt(positive_part(1.0f - cosine * cosine)); }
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
    case Shape::Form::point: break;
    }
    return {{zero, zero, zero}, {zero, splat(1), zero}};
}

// Uniform over the cone's solid angle, or over its angle in the plane.
HWY_INLINE V3 scatter(const EmitterProgram& program, const V3& aim, const Random& random) {
    const Floats tilt = random.uniform(Channel::spread_tilt);
    if (program.flat) {
        const Angle angle = angle_of(lerp(-1, 1, tilt) * (program.desc->spread / 360));
        return {aim.x * angle.cos - aim.y * angle.sin, aim.x * angle.sin + aim.y * angle.cos, aim.z};
    }
    const Floats along = lerp(1, program.spread_cosine, tilt);
    const Floats aside = sine_from_cosine(along);
    const Angle turn = angle_of(random.uniform(Channel::spread_turn));
    // Two axes across the aim, without a branch (Duff and others, 2017).
    const Floats sign = hn::CopySign(splat(1), aim.z);
    const Floats a = splat(-1) / (sign + aim.z);
    const Floats b = aim.x * aim.y * a;
    const V3 first{sign * aim.x * aim.x * a + 1.0f, sign * b, 0.0f - sign * aim.x};
    const V3 second{b, sign + aim.y * aim.y * a, 0.0f - aim.y};
    return aim * along + first * (aside * turn.cos) + second * (aside * turn.sin);
}

HWY_INLINE V3 launch_velocity(const EmitterProgram& program, const V3& outward, const Random& random) {
    const EmitterDesc& desc = *program.desc;
    V3 aim = desc.aim == Aim::outward ? program.shape.rotation * outward : splat(program.direction);
    if (desc.spread > 0) aim = scatter(program, aim, random);
    V3 velocity = aim * random.pick(desc.speed, Channel::speed) + splat(program.velocity);
    if (const glm::vec3& spread = program.velocity_spread; spread != glm::vec3(0))
        velocity = velocity + V3{random.pick({-spread.x, spread.x}, Channel::velocity_x),
                                 random.pick({-spread.y, spread.y}, Channel::velocity_y),
                                 random.pick({-spread.z, spread.z}, Channel::velocity_z)};
    return velocity;
}

// The field is read in the effect's space, so its pattern moves with the effect.
HWY_INLINE Mask passes_mask(const EmitterProgram& program, const V3& position, const Random& random, double time) {
    HWY_ALIGN float x[lanes], y[lanes], z[lanes], values[lanes];
    hn::Store(position.x, df, x);
    hn::Store(position.y, df, y);
    hn::Store(position.z, df, z);
    const MaskDesc& mask = program.desc->mask;
    // A plane of noise lies on the floor of a 3D effect.
    const bool on_floor = !program.flat && program.mask->desc().dimensions == 2;
    program.mask->sample(Points{x, on_floor ? z : y, on_floor ? nullptr : z, lanes, mask.frequency}, time, values);
    return hn::Gt(hn::Load(df, values), (random.uniform(Channel::mask) - 0.5f) * mask.softness + mask.threshold);
}

// The emitter's transform at each lane's moment of birth.
struct Path {
    const Births& births;
    Floats travelled;

    HWY_INLINE V3 point(const V3& p) const {
        return births.from ? lerp(place(*births.from, p), place(*births.to, p), travelled) : place(*births.to, p);
    }
    HWY_INLINE V3 vector(const V3& v) const {
        return births.from ? lerp(births.from->axes * v, births.to->axes * v, travelled) : births.to->axes * v;
    }
};

HWY_INLINE void set_optional_columns(const EmitterProgram& program, const Row& row, const Path& path, const V3& launch,
                                     const SpawnSettings& settings) {
    const Layout& layout = program.layout;
    if (layout.origin) row.set3(layout.origin, path.point(splat(program.desc->position)));
    if (layout.launch) row.set3(layout.launch, launch);
    if (layout.tint) row.set(layout.tint, from_bits(splat_u32(path.births.tint)));
    if (layout.strand) row.set(layout.strand, from_bits(splat_u32(settings.strand)));
    if (layout.heading) row.set(layout.heading, heading_of(launch.x, launch.y));
    if (layout.impact) row.set(layout.impact, splat(0));
    for (uint32_t i = 0; i < layout.trail_slots; ++i) row.set3(layout.trail + 3 * i, row.get3(column::position));
}

void spawn(const Particles& particles, Slice slots, const Births& births, const SpawnSettings& settings) {
    const EmitterProgram& program = particles.program;
    const Shape& shape = program.shape;
    for (uint32_t done = 0; done < slots.size(); done += lanes) {
        const Row row{particles.pool, slots.begin + done};
        const Uints id = iota(settings.first_id + done);
        const Uints in_run = iota(births.first_in_run + done);
        const Random random = random_for(id, particles.key);
        const Path path{births, saturate(signed_to_float(in_run) * births.travel_step + births.travelled)};

        ShapePoint point{splat(shape.transform.origin), splat(program.direction)};
        if (shape.form != Shape::Form::point) {
            point = on_shape(shape, coordinates(shape, random, id, in_run, births.burst_size), random, program.flat);
            point.position = place(shape.transform, point.position);
        }

        const Floats life =
            random.pick(program.desc->lifetime, Channel::lifetime) * static_cast<float>(ticks_per_second);
        Mask born = hn::Gt(life, splat(shortest_life));
        if (program.mask) born = hn::And(born, passes_mask(program, point.position, random, settings.noise_time));
        if (program.orbits) {
            const OrbitOffset offset = orbit_offset(program.desc->orbit, random, splat(0), splat(1));
            point.position =
                point.position + splat(program.orbit_axes[0]) * offset.u + splat(program.orbit_axes[1]) * offset.v;
        }
        const Floats pace = program.desc->keep_reach ? reach_time_scale(*program.desc, life) * settings.speed_factor
                                                     : splat(settings.speed_factor);
        const V3 launch = path.vector(launch_velocity(program, point.outward, random) * pace);

        row.set3(column::position, path.point(point.position));
        row.set3(column::velocity, launch * splat(program.speed_over_life.first) + splat(births.carried_velocity));
        row.set(column::birth, signed_to_float(in_run) * births.birth_step + births.first_birth);
        row.set(column::life, select(born, life, splat(gone_life)));
        row.set(column::id, from_bits(id));
        if (program.layout.columns > column::always) set_optional_columns(program, row, path, launch, settings);
    }
}

} // namespace

const SpawnKernels spawn_kernels{spawn};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
