#include "core/draw/particle_batcher.hpp"

#include "core/draw/eye.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <numeric>

namespace hibana {
namespace {

// Threads share an emitter in at most this many parts.
constexpr uint32_t most_parts = 256;

bool mount_stretches(const EmitterProgram& emitter) {
    const glm::vec3& scale = emitter.desc->transform.scale;
    return scale.x != scale.y || scale.y != scale.z || scale.x < 0 ||
           std::any_of(emitter.desc->animation.begin(), emitter.desc->animation.end(),
                       [](const AnimationDesc& keys) { return keys.target.starts_with("transform.scale."); });
}

// Whether anything in the preset can make a particle's axes differ in length.
bool can_stretch(const Program& program, const EmitterProgram& emitter) {
    if (emitter.scale[0].used || emitter.scale[1].used || emitter.scale[2].used) return true;
    if (!emitter.has_parent() || emitter.options.inherit.scale == Inherit::never) return false;
    const EmitterProgram& parent = program.emitters[static_cast<size_t>(emitter.parent)];
    return can_stretch(program, parent) || mount_stretches(parent);
}

bool has_orientation(const EmitterProgram& emitter) {
    return emitter.angles[0].used || emitter.angles[1].used || emitter.angles[2].used || emitter.axis_angle.used ||
           emitter.options.align != Align::none || emitter.has_parent() || (emitter.mounted && emitter.local);
}

AxesRule::Frame frame_for(const EmitterProgram& emitter) {
    using Frame = AxesRule::Frame;
    if (emitter.desc->draw == DrawAs::ground) return Frame::ground;
    switch (emitter.desc->actual_facing()) {
    case Facing::camera: return emitter.flat ? Frame::as_they_are : Frame::upright;
    case Facing::camera_roll: return emitter.flat ? Frame::as_they_are : Frame::rolled;
    case Facing::axis: return Frame::round_y;
    case Facing::velocity: return Frame::round_velocity;
    default: return Frame::as_they_are;
    }
}

hibana_facing public_facing(Facing facing) {
    if (facing == Facing::fixed) return HIBANA_FACING_FIXED;
    return facing == Facing::axis || facing == Facing::velocity ? HIBANA_FACING_AXIS : HIBANA_FACING_CAMERA;
}

} // namespace

ParticleBatcher::ParticleBatcher(const BatchSource& source, bool flat)
    : Batcher(source), host_(source.program.host), flat_(flat) {
    sorts = desc.sort;
    takes_several = true;
    rule = {.frame = frame_for(program), .flip = flat ? desc.flip : glm::vec2(0)};
    scaled = can_stretch(source.program, program) || rule.flip != glm::vec2(0);

    // A square in a 2D effect, or on the ground, takes axes only while something turns it.
    const bool turns_in_plane = desc.draw == DrawAs::ground || (program.flat && desc.actual_facing() == Facing::camera);
    const bool placed_without_axes =
        turns_in_plane || desc.draw == DrawAs::stretched || desc.actual_facing() == Facing::camera;
    always_axes = scaled || !placed_without_axes || (turns_in_plane && has_orientation(program));
    follows_instance = turns_in_plane && program.local;
    rule.unit_length = turns_in_plane && !scaled;
}

void ParticleBatcher::lay_out_identity(OpenBatch& open, ArrayArena& arena, bool life_share) {
    if (!open.extra.seed) open.extra.seed = arena.take<uint32_t>();
    if (!open.extra.age) open.extra.age = arena.take();
    if (life_share) open.extra.life_share = arena.take();
    open.has_extras = true;
}

void ParticleBatcher::lay_out(OpenBatch& open, ArrayArena& arena, const Needs& needs) const {
    using Frame = AxesRule::Frame;
    Batcher::lay_out(open, arena, needs);
    hibana_batch& batch = open.batch;
    ExtraLooks& extra = open.extra;
    if (material.flipbook.columns * material.flipbook.rows > 1) batch.frame = extra.frame = arena.take();
    if (material.textures.erosion) batch.erosion = extra.erosion = arena.take();
    lay_out_offsets(batch, arena, false);
    if (batch.uv_offset[0] || batch.second_offset[0] || rule.flip != glm::vec2(0)) lay_out_identity(open, arena, false);

    if (has_axes(needs)) {
        batch.facing = public_facing(desc.actual_facing());
        batch.features |= HIBANA_FEATURE_AXES;
        const size_t drawn = flat_ ? 2 : 3, read = rule.frame == Frame::as_they_are ? drawn : 3;
        for (size_t axis = 0; axis < read; ++axis)
            for (size_t k = 0; k < 3; ++k) {
                extra.axes[axis][k] = arena.take();
                if (axis < drawn) batch.axes[axis][k] = extra.axes[axis][k];
            }
        if (rule.frame == Frame::upright && program.uses_rotation) extra.rotation = arena.take();
        if (rule.frame == Frame::round_velocity)
            for (float*& array : extra.velocity) array = arena.take();
    } else if (program.uses_rotation && desc.draw != DrawAs::stretched) {
        batch.rotation = extra.rotation = arena.take();
    }
    open.has_extras |= extra.brightness || extra.frame || extra.erosion || extra.rotation || extra.axes[0][0];
}

uint32_t ParticleBatcher::write(const Looks& looks, Slice slots, const LookOutput& output) const {
    const uint32_t tasks = task_count(slots.size());
    if (tasks < 4 || !host_.has_threads()) return looks.write(slots, output);

    // Counting first tells each part where its particles go.
    const uint32_t part_size = (tasks + most_parts - 1) / most_parts * slots_per_task;
    const uint32_t parts = (slots.size() + part_size - 1) / part_size;
    const auto slice = [&](uint32_t part) {
        return Slice{slots.begin + part * part_size, std::min(slots.begin + (part + 1) * part_size, slots.end)};
    };
    uint32_t starts[most_parts + 1] = {output.at};
    host_.for_each(parts, [&](uint32_t part) { starts[part + 1] = looks.count(slice(part)); });
    std::partial_sum(starts, starts + parts + 1, starts);
    host_.for_each(parts, [&](uint32_t part) {
        looks.write_exactly(slice(part), {output.basic, output.extra, starts[part]}, starts[part + 1] - starts[part]);
    });
    return starts[parts] - output.at;
}

uint32_t ParticleBatcher::append(const Looks& looks, Slice slots, const OpenBatch& open, uint32_t at) const {
    const uint32_t count = write(looks, slots, {open.basic, open.has_extras ? &open.extra : nullptr, at});
    if (!open.has_extras) return count;
    const DrawKernels& kernels = draw_kernels_for(target);
    const Entries entries{open.extra, {at, at + count}};
    if (open.extra.axes[0][0] && rule.changes_axes()) kernels.turn_axes(entries, rule, open.basic.size);
    if (open.extra.seed) scroll_textures(*this, entries, open.batch.uv_offset, open.batch.second_offset);
    return count;
}

void ParticleBatcher::bound(const Looks& looks, BoundingBox& box) const {
    for_each_lot(looks, [&](const hibana_batch& batch) {
        for (uint32_t i = 0; i < batch.count; ++i) {
            const glm::vec3 own = reach_of(batch, i) * (batch.size_in_pixels ? 0 : batch.size[i]);
            glm::vec3 reach(0);
            float radius = batch.axes[0][0] ? 0 : glm::length(own);
            for (int axis = 0; axis < 3 && batch.axes[axis][0]; ++axis) {
                const glm::vec3 half =
                    glm::vec3(batch.axes[axis][0][i], batch.axes[axis][1][i], batch.axes[axis][2][i]) * own[axis];
                if (batch.facing == HIBANA_FACING_FIXED) reach += glm::abs(half);
                else radius += glm::length(half);
            }
            if (batch.stretch_x)
                radius += glm::length(glm::vec3(batch.stretch_x[i], batch.stretch_y[i], batch.stretch_z[i])) / 2;
            box.include(position_of(batch, i), reach + radius);
        }
    });
}

} // namespace hibana
