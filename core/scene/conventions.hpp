// A game's axes and units. A scene converts at its edge, and works in Hibana's own: y up, right-handed, metres.
#pragma once

#include "core/base/transform.hpp"

#include <glm/mat4x4.hpp>
#include <hibana/hibana_scene.h>

namespace hibana {

struct Camera {
    glm::mat4 view, projection;
};

struct Conventions {
    Conventions(hibana_up up, bool left_handed, float units_per_meter);

    glm::vec3 vector(const glm::vec3& in_game) const { return turn_back * in_game / units; }
    Transform transform(const Transform& in_game) const {
        return {turn_back * in_game.axes * turn, vector(in_game.origin)};
    }

    // Shows Hibana's space as the game's camera shows the game's, with a view that neither mirrors nor scales it.
    Camera camera(const Camera& in_game) const;

    glm::mat3 turn;      // to the game's axes; it may mirror
    glm::mat3 turn_back; // and from them
    float units;         // of the game's, in a metre
    bool y_down;
};

} // namespace hibana
