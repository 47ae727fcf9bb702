#pragma once

#include "core/draw/batcher.hpp"
#include "core/scene/instance_pools.hpp"

#include <cfloat>

namespace hibana {

// One effect that plays in a scene.
struct PlayingEffect {
    // Saved as bytes, so it has no padding.
    struct Settings {
        hibana_handle handle;
        uint32_t layer;
        uint32_t event_kinds;
        int32_t priority;
        int32_t sort_layer;
        float sort_bias;
        float mean_density; // of births, over about a particle's life
    };

    Settings settings;
    InstancePointer instance;

    BoundingBox bounds;
    glm::vec3 bounds_origin{0};       // where the instance was when they were measured
    uint32_t bounds_age = UINT32_MAX; // in updates

    float distance = FLT_MAX; // from the nearest camera since the last update
    bool seen = false;        // by any of those
    bool drawn = false;       // by the last
    bool sleeping = false;
    float demand = 0; // particles that it would have without a budget, of those that can be thinned
    uint32_t alive = 0;

    Simulation& simulation() const { return instance->simulation; }
    const EffectDesc& desc() const { return instance->asset->program.desc; }
};

} // namespace hibana
