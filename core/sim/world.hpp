// The game's colliders and forces, in Hibana's axes and metres. A scene owns them, and its instances point to them.
#pragma once

#include "core/base/transform.hpp"

#include <hibana/hibana_scene.h>

#include <span>
#include <vector>

namespace hibana {

struct HeightField {
    uint32_t columns = 0;
    uint32_t rows = 0;
    std::vector<float> heights;
    float lowest = 0, highest = 0;
};

enum class ColliderShape : uint8_t { plane, sphere, box, capsule, height_field, ray_hits };

struct WorldCollider {
    ColliderShape shape = ColliderShape::plane;
    glm::vec3 position{0};
    glm::vec3 direction{0}; // a plane's normal, or half of a capsule's line
    float radius = 0;
    glm::mat3 to_local{1}; // from `position` into a box of side 1, or to a height field's column, height and row
    const HeightField* heights = nullptr;
    glm::vec3 min{0}, max{0}; // of the space in which it can touch a particle
};

// In the particles' own space once it is placed. Its effect falls off linearly with distance.
struct Force {
    glm::vec3 position;
    glm::vec3 axis; // zero for an attractor
    float swirl;
    float pull;
    float inverse_reach;
    float kill_radius;

    // Only a game's forces have these. They fade round their position, where a preset's vortex fades round its axis.
    bool is_volume;
    glm::vec3 push, wind;
};

struct World {
    std::vector<WorldCollider> colliders;
    std::vector<Force> forces;
    glm::vec3 wind{0}, push{0}; // of those that are the same everywhere

    hibana_ray_caster cast_rays = nullptr;
    void* user = nullptr;
    glm::mat3 to_game{1}, from_game{1};

    // Until then, a collider of the type "world" is the plane that stands in for it.
    bool has_surfaces() const { return cast_rays || !colliders.empty(); }
};

} // namespace hibana
