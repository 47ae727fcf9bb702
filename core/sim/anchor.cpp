#include "core/sim/anchor.hpp"

#include "core/sim/spaces.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>

namespace hibana {
namespace {

constexpr float farthest_from_anchor = 64;

// Following a longer jump at once would coarsen the particles that are left behind, so they get time to die.
constexpr float long_jump = 4096;
constexpr float longest_wait = 10; // seconds

void shift_positions(const Emitter& emitter, const glm::vec3& by) {
    const EmitterProgram& program = *emitter.program;
    const Layout& layout = program.layout;
    const auto shift = [&](uint32_t column) {
        for (int axis = 0; axis < 3; ++axis)
            for (float& value : std::span(emitter.pool[column++], emitter.state.size)) value += by[axis];
    };
    if (is_in_world(program)) shift(column::position);
    if (is_in_world(program) && layout.origin) shift(layout.origin);
    if (layout.frame && !program.local) shift(layout.frame);
    if (layout.pose) shift(layout.pose + pose_column::position);
    if (trail_is_local(program)) return;
    for (uint32_t i = 0; i < layout.trail_points(); ++i) shift(layout.trail + 3 * i);
}

HIBANA_NOINLINE void move_anchor(InstanceState& instance, float distance) {
    SharedState& state = instance.shared;
    const glm::vec3 offset = state.transform.origin;
    if (distance > long_jump && state.anchor_clock == 0) {
        float wait = 0;
        for (const Emitter& emitter : instance.emitters)
            if (emitter.state.alive > 0 && !emitter.program->local)
                wait = std::max(wait, emitter.program->longest_life + emitter.program->hold * seconds_per_tick);
        state.anchor_clock = state.clock + preset_time(std::min(wait, longest_wait));
    }
    if (distance > long_jump && state.clock < state.anchor_clock) return;
    state.anchor_clock = 0;

    state.anchor = state.host_transform.origin;
    state.previous_transform.origin -= offset;
    update_transform(instance);
    for (const Emitter& emitter : instance.emitters) shift_positions(emitter, -offset);
}

} // namespace

void update_transform(InstanceState& instance) {
    SharedState& state = instance.shared;
    const EffectDesc& effect = instance.program->desc;
    const bool flat = effect.mode == EffectMode::flat;
    glm::mat3 axes = state.host_transform.axes;
    // A 2D game may leave z empty, and the transform must still have an inverse.
    if (flat && axes[2] == glm::vec3(0)) axes[2] = unit_vector(glm::cross(axes[0], axes[1]), glm::vec3(0));
    state.transform = {axes * (effect.scale * state.settings.scale), state.host_transform.origin - state.anchor};
    state.transform = state.transform.limited();
    state.scale = state.transform.scale(flat);
    state.moved = state.transform != state.previous_transform;
}

void follow_with_anchor(InstanceState& instance) {
    const glm::vec3& offset = instance.shared.transform.origin;
    const float distance = std::max(std::max(std::abs(offset.x), std::abs(offset.y)), std::abs(offset.z));
    if (distance <= farthest_from_anchor) instance.shared.anchor_clock = 0;
    else move_anchor(instance, distance);
}

void shift_world(InstanceState& instance, const glm::vec3& by) {
    SharedState& state = instance.shared;
    state.anchor += by;
    state.host_transform.origin += by;
    state.world_shift += by;
    for (size_t i = 0; i < instance.parameters.size(); ++i) {
        Color& point = instance.parameters[i].value;
        if (instance.parameters[i].set_by_host && instance.program->desc.parameters[i].type == ParameterType::point)
            point = {point.r + by.x, point.g + by.y, point.b + by.z};
    }
}

} // namespace hibana
