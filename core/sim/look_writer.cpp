#include "core/sim/look_writer.hpp"

#include <algorithm>
#include <utility>

namespace hibana {
namespace {

// With fewer slots than this, sharing vectors gains more than a single pass does.
constexpr uint32_t fewest_for_one_pass = 24;

// Likewise for finding axes in a pass of their own. It rounds differently, so the choice must not change with the
// count.
constexpr uint32_t least_capacity_for_turns = 256;

constexpr uint32_t slots_per_part = LookBuffer::most / 2;

bool wants_more_than_axes(const ExtraLooks& extra) {
    return extra.rotation || extra.brightness || extra.frame || extra.erosion || extra.velocity[0] ||
           extra.exact_color[0] || extra.slot || extra.life_share || extra.age || extra.seed;
}

// In a 2D effect or on the ground, a sprite's rotation says all there is to say about how its axes have turned.
bool rotation_is_from_axes(const EmitterProgram& program, const LookSettings& settings) {
    if (!program.flat && !program.options.lies_flat) return false;
    return program.posed || (settings.to_world && !is_unturned(settings.to_world->axes));
}

// Whether the pose can change more of a particle than its axes.
bool pose_moves(const EmitterProgram& program) {
    return program.posed && (program.has_parent() || program.has_offset() || program.target >= 0 ||
                             program.uniform_scale.used || program.options.align == Align::velocity);
}

} // namespace

LookWriter::LookWriter(SimdTarget target, const LookInputs& shared, const LookOutput& output)
    : shared_(shared), looks_(look_kernels_for(target)), poses_(pose_kernels_for(target)) {
    const EmitterProgram& program = shared.particles.program;
    const LookSettings& settings = shared.settings;
    const ExtraLooks* const extra = output.extra;
    buffer_.output = output;
    buffer_.rotation_from_axes = extra && extra->rotation && rotation_is_from_axes(program, settings);
    const bool axes = extra && extra->axes[0][0];
    buffer_.has_poses = pose_moves(program) || buffer_.rotation_from_axes ||
                        (axes && (extra->lingering || program.capacity < least_capacity_for_turns));
    turned_ = axes && !buffer_.has_poses;
    plain_ = !buffer_.has_poses && !(extra && wants_more_than_axes(*extra)) && !settings.to_world &&
             !program.layout.impact && !program.layout.tint && program.layout.lifetime == column::life &&
             settings.hue_shift == 0 && !fades(shared.particles, settings);
}

void LookWriter::add(const LookInputs& inputs, Slice slots) {
    if (turned_)
        poses_.write_turns(inputs.particles, slots, inputs.settings,
                           {buffer_.output.basic, buffer_.output.extra, buffer_.output.at + buffer_.count});
    if (plain_ && slots.size() >= fewest_for_one_pass) {
        finish();
        buffer_.output.at += looks_.write_plain(inputs.particles, slots, inputs.settings, buffer_.output);
        return;
    }
    const auto gather = buffer_.has_poses ? poses_.gather : looks_.gather;
    for (uint32_t begin = slots.begin; begin < slots.end; begin += slots_per_part) {
        const Slice part{begin, std::min(begin + slots_per_part, slots.end)};
        if (buffer_.count + part.size() > LookBuffer::most) finish();
        gather(inputs.particles, part, inputs.settings, buffer_);
    }
}

uint32_t LookWriter::finish() {
    if (buffer_.count == 0) return buffer_.output.at;
    if (buffer_.has_poses) poses_.place(shared_.particles, shared_.settings, buffer_);
    looks_.shade(shared_.particles, shared_.settings, buffer_);
    return buffer_.output.at += std::exchange(buffer_.count, 0);
}

} // namespace hibana
