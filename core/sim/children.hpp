// Emitters under a parent emitter, each of whose particles runs its own copy of their schedule.
//
// A child particle names its parent by slot, and the look kernels fetch the parent's pose from there. Children are
// spawned for a whole tick ahead, when the tick begins or their parent is born, so none appears late.
#pragma once

#include "core/sim/spawning.hpp"

namespace hibana {

// For newborn parents.
void start_children(InstanceState& instance, Emitter& parent, Slice slots);

// For the parents that were there when the tick began.
void continue_children(InstanceState& instance, Emitter& parent);

// For a sub-emitter or a game's burst: at these places in the world, or where the effect is when `to` is null.
void spawn_without_parent(InstanceState& instance, Emitter& child, Births births, uint64_t count, const glm::vec3* from,
                          const glm::vec3* to);

// Fills the columns that tie newborns to their parent. Each is `step` further from its first pose to its last.
void attach_to_parent(const Emitter& child, Slice slots, const Parentage& parentage, float step);

// So that descendants draw the same random numbers in each period of a repeating effect.
void restart_child_numbers(const InstanceState& instance, const Emitter& parent);

// Kills the children that end with a parent which has died in the step just taken. Comes before their own step.
void end_with_parents(const InstanceState& instance, const Emitter& child);

// Leaves a child where its parent, whose pose this is, last had it.
void detach_from_parent(const InstanceState& instance, const Emitter& child, uint32_t slot, const ParticlePose& parent);

// Comes before the parent's holes are closed: detaches the children of the dead, and gives the others new slots.
void renumber_parents(const InstanceState& instance, const Emitter& parent);

} // namespace hibana
