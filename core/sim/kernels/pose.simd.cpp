// Particles' places and axes in the world, for drawing them and for their children and trails.
#include "core/sim/kernels/birth_frame.hpp"
#include "core/sim/kernels/own_pose.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

// What is the same for all of one instance's particles on their way into a buffer.
struct Gathering {
    PoseNeeds needs;
    bool keeps_heading;
    bool scales_size; // by the space that a child was born into
    float size_factor;
    Color color_factor;
    glm::vec3 anchor{-0.0f};
};

HWY_INLINE bool aligns_to_velocity(const EmitterProgram& program, bool needs_axes) {
    return needs_axes && program.options.align == Align::velocity;
}

// The way to a target would be coarse far from the origin. Such an emitter has its buffer to itself.
HWY_INLINE bool adds_anchor_last(const EmitterProgram& program) { return program.target >= 0; }

HWY_INLINE void put_frame(const Sample& at, Mask wanted, const Gathering& with, const Appender& append,
                          LookBuffer& buffer) {
    const EmitterProgram& program = at.particles.program;
    const Layout& layout = at.layout;
    put_sample(at, with.color_factor, append, buffer);
    BirthFrame frame{};
    start_frame(at, with.needs.velocity, with.keeps_heading, frame);
    Floats space_scale = splat(at.settings.scale), size_factor = splat(with.size_factor);
    if (layout.parent) {
        const InheritDesc& inherit = program.options.inherit;
        const ParentLanes parents(at.settings.parents, at.row, layout.parent, wanted);
        follow_parent(at, parents, with.needs.velocity, frame);
        space_scale = scale_of(frame.axes, program.flat);
        if (layout.parent_size)
            size_factor = size_factor * parents.inherited(at.row, inherit.size, pose_column::size, layout.parent_size);
        if (with.scales_size) size_factor = size_factor * space_scale;
        if (layout.parent_color) {
            const Rgba color =
                splat(with.color_factor) *
                unpack(bits_of(parents.inherited(at.row, inherit.color, pose_column::color, layout.parent_color)));
            append.put3(buffer, buffer_column::color_factor, {color.r, color.g, color.b});
            append.put(buffer, buffer_column::color_factor + 3, color.a);
        }
    }
    append.put(buffer, buffer_column::size_factor, size_factor);
    append.put3(buffer, buffer_column::position, frame.position + splat(with.anchor));
    if (with.needs.velocity) append.put3(buffer, buffer_column::velocity, frame.velocity);
    if (!with.needs.axes && !program.has_offset()) return;
    append.put3(buffer, buffer_column::axes, frame.axes.x);
    append.put3(buffer, buffer_column::axes + 3, frame.axes.y);
    append.put3(buffer, buffer_column::axes + 6, frame.axes.z);
    append.put(buffer, buffer_column::space_scale, space_scale);
}

HWY_INLINE PoseNeeds needs_of(const EmitterProgram& program, const LookBuffer& buffer) {
    const ExtraLooks* const extra = buffer.output.extra;
    const bool axes = buffer.rotation_from_axes || (extra && extra->axes[0][0]);
    return {(extra && extra->velocity[0]) || aligns_to_velocity(program, axes), axes};
}

void gather_poses(const Particles& particles, Slice slots, const LookSettings& settings, LookBuffer& buffer) {
    const EmitterProgram& program = particles.program;
    const ExtraLooks* const extra = buffer.output.extra;
    const PoseNeeds needs = needs_of(program, buffer);
    const Gathering with{needs,
                         (extra && extra->keeps_heading) || aligns_to_velocity(program, needs.axes),
                         !program.options.size_in_pixels,
                         size_factor_of(particles, settings),
                         color_factor_of(particles, settings),
                         adds_anchor_last(program) ? glm::vec3(-0.0f) : settings.anchor};
    uint32_t* const slots_out = slots_wanted(buffer.output);
    const auto add = [&](const Sample& at, Mask alive, const Appender& append) HIBANA_VECTOR_LAMBDA {
        put_frame(at, alive, with, append, buffer);
        if (slots_out) append.put(slots_out, from_bits(iota(at.row.slot)));
    };
    buffer.count = for_each_sample<false>(particles, slots, settings, extra, buffer.count, add);
}

HWY_INLINE void store3(const V3& values, float* const* arrays, uint32_t at) {
    hn::StoreU(values.x, df, arrays[0] + at);
    hn::StoreU(values.y, df, arrays[1] + at);
    hn::StoreU(values.z, df, arrays[2] + at);
}

void place_poses(const Particles& particles, const LookSettings& settings, LookBuffer& buffer) {
    const EmitterProgram& program = particles.program;
    const LookOutput output = buffer.output;
    const ExtraLooks* const extra = output.extra;
    pad_columns(buffer, buffer_column::own_scale);
    add_own_poses(particles, settings, needs_of(program, buffer), buffer);

    const V3 anchor = splat(adds_anchor_last(program) ? settings.anchor : glm::vec3(-0.0f));
    float* const position[] = {output.basic.x, output.basic.y, output.basic.z};
    for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        const uint32_t at = output.at + row.slot;
        store3(limit(row.get3(buffer_column::position), origin_limit) + anchor, position, at);
        if (program.uniform_scale.used)
            row.set(buffer_column::size_factor,
                    row.get(buffer_column::size_factor) * hn::Abs(row.get(buffer_column::own_scale)));
        if (!extra) return;
        if (extra->velocity[0])
            store3(limit(row.get3(buffer_column::velocity), speed_limit) * splat(extra->velocity_factor),
                   extra->velocity, at);
        if (!extra->axes[0][0]) return;
        const Floats factor = axes_factor(program, row);
        for (uint32_t k = 0; k < 3 && extra->axes[k][0]; ++k)
            store3(limit(row.get3(buffer_column::axes + 3 * k) * factor, axis_limit), extra->axes[k], at);
    });
    fill_output(buffer.rotation_from_axes ? extra->rotation : nullptr, buffer,
                [&](const Row& row) HIBANA_VECTOR_LAMBDA {
                    const V3 y = row.get3(buffer_column::axes + 3), z = row.get3(buffer_column::axes + 6);
                    const bool lies_flat = program.options.lies_flat;
                    return heading_of(lies_flat ? z.z : y.y, lies_flat ? z.x : 0.0f - y.x);
                });
}

// Finds each particle's own turn first, so that the axes that it was born with need not go through the buffer.
HWY_INLINE uint32_t write_some_turns(const Particles& particles, Slice slots, const LookSettings& settings,
                                     const LookOutput& output) {
    const EmitterProgram& program = particles.program;
    const Pool pool = particles.pool;
    const uint32_t born_with = program.layout.axes;
    LookBuffer buffer;
    Appender appenders[LookBuffer::most / lanes];
    const auto add = [&](const Sample& at, Mask, const Appender& append) HIBANA_VECTOR_LAMBDA {
        const Row row = row_of(buffer, at.row.slot - slots.begin);
        row.set(buffer_column::seed, from_bits(at.random.seed));
        row.set(buffer_column::age, at.age);
        row.set(buffer_column::life_share, at.life_share);
        row.set(buffer_column::lifetime, at.row.get(at.layout.lifetime));
        row.set(buffer_column::heading, at.row.get(at.layout.heading));
        appenders[row.slot / lanes] = append;
        HIBANA_UNROLL(9)
        for (uint32_t k = 0; k < 9; ++k) prefetch(at.row.at(born_with + k));
    };
    const uint32_t end = for_each_sample<false>(particles, slots, settings, nullptr, output.at, add);
    buffer.count = slots.size();
    orient(particles, false, buffer);

    const bool in_space = settings.to_world != nullptr;
    const bool stretches = program.scale[0].used || program.scale[1].used || program.scale[2].used;
    const glm::mat3 space = in_space ? settings.to_world->axes * (1 / std::max(settings.scale, 1e-18f)) : glm::mat3(1);
    float* out[3][3];
    std::memcpy(out, output.extra->axes, sizeof out);
    for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
        const M3 at_birth = born_with ? Row{pool, slots.begin + row.slot}.get9(born_with) : splat(glm::mat3(1));
        const Appender append = appenders[row.slot / lanes];
        HIBANA_UNROLL(3)
        for (uint32_t k = 0; k < 3; ++k) {
            if (k == 2 && !out[k][0]) break;
            V3 axis = at_birth * row.get3(buffer_column::axes + 3 * k);
            if (HWY_UNLIKELY(in_space || stretches)) axis = limit(in_space ? space * axis : axis, axis_limit);
            append.put3(out[k][0], out[k][1], out[k][2], axis);
        }
    });
    return end;
}

void write_turns(const Particles& particles, Slice slots, const LookSettings& settings, const LookOutput& output) {
    constexpr uint32_t part = LookBuffer::most / 2;
    LookOutput rest = output;
    for (uint32_t begin = slots.begin; begin < slots.end; begin += part)
        rest.at = write_some_turns(particles, {begin, std::min(begin + part, slots.end)}, settings, rest);
}

// Adds a whole vector, holes and all. A dead particle is taken at the moment of its death.
HWY_INLINE void put_whole_vector(const Particles& particles, const LookSettings& settings, const Row& row, Mask wanted,
                                 const Gathering& with, LookBuffer& buffer) {
    const Floats age = positive_part(particles.now + settings.since_tick - row.get(column::birth));
    const Floats overdue = positive_part(age - positive_part(row.get(column::life)));
    put_frame({particles, settings, particles.program.layout, row, random_for(row, particles.key), age - overdue,
               hn::IfThenElseZero(wanted, life_share(age - overdue, row.get(particles.program.layout.lifetime))),
               (minimum(age, splat(settings.since_tick > 0 ? settings.since_tick : 0)) - overdue) * seconds_per_tick},
              wanted, with, {packer_for(hn::FirstN(df, lanes)), buffer.count}, buffer);
    buffer.count += lanes;
}

HWY_INLINE void store_pose(const Particles& particles, const LookSettings& settings, const Row& row, Mask wanted,
                           const PoseOutput& output, uint32_t slot) {
    const EmitterProgram& program = particles.program;
    const Row out{output.columns, slot};
    out.set3_where(wanted, pose_column::position, limit(row.get3(buffer_column::position), origin_limit));
    if (output.trail_axis.data) {
        const V3 axis = row.get9(buffer_column::axes) * splat(unit_vector(program.desc->trail.lock_axis));
        Row{output.trail_axis, slot}.set3_where(wanted, 0, limit(axis * axes_factor(program, row), axis_limit));
    }
    if (output.position_only) return;
    const Floats scale = away_from_zero(own_scale_of(program, row));
    HIBANA_UNROLL(9)
    for (uint32_t k = 0; k < 9; ++k)
        out.set_where(wanted, pose_column::axes + k, limit(row.get(buffer_column::axes + k) * scale, axis_limit));
    out.set3_where(wanted, pose_column::velocity, limit(row.get3(buffer_column::velocity), speed_limit));
    if (!program.passes_on_looks) {
        // Saved states and reloads still read them.
        out.set(pose_column::size, splat(1));
        return out.set(pose_column::color, from_bits(splat_u32(UINT32_MAX)));
    }
    out.set_where(wanted, pose_column::size, limit(buffered_size(particles, row), axis_limit));
    out.set_where(wanted, pose_column::color,
                  from_bits(pack(buffered_color(particles, settings, ColorSteps(particles, settings), row))));
}

void write_poses(const Particles& particles, Slice slots, const LookSettings& settings, const PoseOutput& output) {
    const bool axes = !output.position_only || output.trail_axis.data;
    const bool aligns = aligns_to_velocity(particles.program, axes);
    const Gathering with{{!output.position_only || aligns, axes},
                         aligns,
                         false,
                         settings.size_factor,
                         color_factor_of(particles, settings)};
    LookBuffer buffer;
    uint32_t first_slots[LookBuffer::most / lanes];
    Mask wanted[LookBuffer::most / lanes];
    for (uint32_t slot = slots.begin; slot < slots.end; buffer.count = 0) {
        for (; slot < slots.end && buffer.count < LookBuffer::most; slot += lanes) {
            const Row row{particles.pool, slot};
            const uint32_t i = buffer.count / lanes;
            first_slots[i] = output.first_slot + (slot - slots.begin);
            wanted[i] = hn::And(before(slot, slots.end),
                                hn::Lt(output.alive_at - row.get(column::birth), row.get(column::life)));
            if (any(wanted[i])) put_whole_vector(particles, settings, row, wanted[i], with, buffer);
        }
        add_own_poses(particles, settings, with.needs, buffer);
        for_each_row(buffer, [&](const Row& row) HIBANA_VECTOR_LAMBDA {
            store_pose(particles, settings, row, wanted[row.slot / lanes], output, first_slots[row.slot / lanes]);
        });
    }
}

} // namespace

const PoseKernels pose_kernels{gather_poses, place_poses, write_turns, write_poses};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
