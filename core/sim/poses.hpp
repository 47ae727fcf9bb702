// Where posed particles are in the world, for their children, their trails and their events.
#pragma once

#include "core/sim/look_inputs.hpp"

namespace hibana {

struct ParticlePose {
    Transform transform;
    glm::vec3 velocity{0};
    float size = 1;
    uint32_t color = UINT32_MAX;
};

// As the last refresh left it. The emitter must have children.
ParticlePose stored_pose(const Emitter& emitter, uint32_t slot);

// With its parent where the last refresh left that.
ParticlePose pose_under_stored_parent(const InstanceState& instance, const Emitter& emitter, uint32_t slot,
                                      const Instant& instant);

// At a moment of the tick under way, with all its ancestors carried on to that moment too.
ParticlePose pose_ahead(const InstanceState& instance, const Emitter& emitter, uint32_t slot, Flicks clock);

// Fills the pose columns of the particles that were alive when the tick under way began. Parents come first.
void refresh_poses(const InstanceState& instance, const Emitter& emitter, Slice slots, const Instant& instant);

enum class TrailMoment : uint8_t { birth, last_tick, coming_tick };

// Writes where particles are at that moment to one of Layout::trail_points(), and the axis of a trail that has one.
// The coming tick is known once the emitter has been stepped.
void store_trail_point(const InstanceState& instance, const Emitter& emitter, Slice slots, uint32_t point,
                       TrailMoment moment);

} // namespace hibana
