#include "core/scene/conventions.hpp"

#include <glm/matrix.hpp>

namespace hibana {
namespace {

glm::mat3 turn_for(hibana_up up, bool left_handed) {
    const float hand = left_handed ? -1 : 1;
    if (up == HIBANA_UP_Z) return {{1, 0, 0}, {0, 0, 1}, {0, -hand, 0}};
    return {{1, 0, 0}, {0, up == HIBANA_UP_MINUS_Y ? -1 : 1, 0}, {0, 0, hand}};
}

} // namespace

Conventions::Conventions(hibana_up up, bool left_handed, float units_per_meter)
    : turn(turn_for(up, left_handed)), turn_back(glm::transpose(turn)), units(units_per_meter),
      y_down(up == HIBANA_UP_MINUS_Y) {}

// What the view gives up in scale and mirroring, the projection takes over.
Camera Conventions::camera(const Camera& in_game) const {
    Camera made{in_game.view * glm::mat4(turn * units), in_game.projection};
    glm::vec3 moved(units, y_down ? -units : units, units);
    if ((glm::determinant(glm::mat3(made.view)) < 0) != y_down) moved.z = -units;
    for (int axis = 0; axis < 3; ++axis) {
        made.projection[axis] *= moved[axis];
        for (int column = 0; column < 4; ++column) made.view[column][axis] /= moved[axis];
    }
    return made;
}

} // namespace hibana
