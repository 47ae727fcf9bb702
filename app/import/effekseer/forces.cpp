// Force fields, and collisions with the ground.
#include "app/import/common/numbers.hpp"
#include "app/import/effekseer/tweens.hpp"
#include "core/base/transform.hpp"

#include <algorithm>
#include <cmath>

namespace hibana::effekseer {
namespace {

constexpr float per_second_squared = frames_per_second * frames_per_second;
constexpr size_t most_turbulence_fields = 16;

// The field's own +y.
glm::vec3 field_axis(const Element& field) {
    const glm::vec3 degrees = field["Rotation"].vector();
    return rounded(rotation_matrix({degrees.x, degrees.y, 0}) * rotation_matrix({0, 0, degrees.z})[1]);
}

float falloff_radius(Node& node, const Element& field) {
    if (field["Falloff/Type"].integer() == 0) return 0;
    node.lose("a force field's falloff is simplified");
    return round_for_file(field["Falloff/MaxDistance"].number(1));
}

void convert_turbulence(Node& node, const Element& field, EffectDesc& effect) {
    const Element noise = field["Turbulence"];
    const auto seed = static_cast<uint32_t>(noise["Seed"].integer(1));
    const int octaves = noise["Octave"].integer(1);
    std::string name = "turbulence " + std::to_string(seed) + (octaves > 1 ? " x" + std::to_string(octaves) : "");
    if (effect.fields.size() == most_turbulence_fields) name = effect.fields.back().name;
    if (index_of(effect.fields, name) < 0)
        effect.fields.push_back({.name = name, .seed = seed, .dimensions = 3, .octaves = octaves});

    // Units a frame for each unit of power: the simple kind is a vector of length 0.5, times 0.4.
    const float speed = noise["TurbulenceType"].integer() == 0 ? 0.2f : 0.1f;
    node.emitter.turbulence = {.field = name,
                               .strength = round_for_file(field["Power"].number(1) * speed * frames_per_second),
                               .frequency = round_for_file(1 / std::max(noise["FieldScale"].number(4), 1e-3f))};
    node.lose("turbulence has the same scale and speed, and another pattern");
}

void convert_homing(Node& node, const Element& field, const Element& project) {
    const Element homing = field["AttractiveForce"];
    node.emitter.forces.push_back({.position = rounded(project["Behavior/TargetLocation"].vector()),
                                   .strength = round_for_file(field["Power"].number(1) * per_second_squared),
                                   .radius = round_for_file(homing["MaxRange"].number())});
    node.lose("an attractor stands in for the attractive force");
}

// A vortex sets a speed, as an orbit does.
void convert_vortex(Node& node, const Element& field) {
    const float power = field["Power"].number(1) * frames_per_second;
    node.emitter.forces.push_back({.type = ForceType::vortex,
                                   .position = rounded(field["Position"].vector()),
                                   .axis = field_axis(field),
                                   .strength = round_for_file(power),
                                   .pull = round_for_file(std::abs(power)),
                                   .radius = falloff_radius(node, field)});
    node.lose("a vortex pushes particles round, and no longer sets their speed");
}

void convert_field(Node& node, const Element& field, const Element& project, EffectDesc& effect) {
    EmitterDesc& emitter = node.emitter;
    const float power = field["Power"].number(1);
    switch (field["Type"].choice<Field>()) {
    case Field::none: break;
    case Field::turbulence: return convert_turbulence(node, field, effect);
    case Field::homing: return convert_homing(node, field, project);
    case Field::vortex: return convert_vortex(node, field);
    case Field::drag:
        emitter.drag = round_for_file(-std::log(1 - std::clamp(power, 0.0f, 0.8f)) * frames_per_second);
        break;
    case Field::wind:
        emitter.gravity = rounded(emitter.gravity + field_axis(field) * power * per_second_squared);
        break;
    case Field::gravity:
        emitter.gravity = rounded(emitter.gravity + field["Gravity/Gravity"].vector() * per_second_squared);
        if (node.parent && (emitter.inherit.rotation == Inherit::always || emitter.inherit.scale == Inherit::always))
            node.lose("gravity turns and scales with the parent");
        break;
    case Field::force:
        emitter.forces.push_back({.position = rounded(field["Position"].vector()),
                                  .strength = round_for_file(-power * per_second_squared),
                                  .radius = falloff_radius(node, field)});
        if (field["Force/Gravitation"].flag()) node.lose("a force no longer weakens with distance");
        break;
    }
}

void convert_collisions(Node& node) {
    const Element values = node["CollisionsValues"];
    if (values["IsSceneCollisionEnabled"].flag()) node.lose("collisions with the scene are left out");
    if (!values["IsGroundCollisionEnabled"].flag()) return;
    node.emitter.colliders.push_back(
        {.position = {0, round_for_file(values["Height"].number()), 0},
         .bounce = round_for_file(middle_of(values["Bounce"].range(1))),
         .friction = round_for_file(middle_of(values["Friction"].range())),
         .die = values["LifetimeReductionPerCollision"].range().min >= node.timing.life.max,
         .anchor = values["WorldCoordinateSyatem"].integer() == 1 ? Anchor::world : Anchor::effect});
}

// Forces and colliders do not see an offset, so steady motion moves into the launch and the gravity.
void simulate_steady_motion(EmitterDesc& emitter) {
    if (emitter.orientation.align == Align::outward) return;
    LengthTween* const offsets[] = {&emitter.offset.x, &emitter.offset.y, &emitter.offset.z};
    const bool has_room = emitter.shape.type == ShapeType::point;
    glm::vec3 box(0);
    for (int i = 0; i < 3; ++i) {
        LengthTween& offset = *offsets[i];
        emitter.velocity[i] = round_for_file(middle_of(offset.speed));
        emitter.velocity_spread[i] = round_for_file(reach_of(offset.speed));
        emitter.gravity[i] = round_for_file(emitter.gravity[i] + middle_of(offset.acceleration));
        offset.speed = 0;
        offset.acceleration = range_between(-reach_of(offset.acceleration), reach_of(offset.acceleration));
        if (!has_room || offset.end) continue;
        emitter.position[i] = round_for_file(emitter.position[i] + middle_of(offset.start));
        box[i] = round_for_file(2 * reach_of(offset.start));
        offset.start = 0;
    }
    if (box != glm::vec3(0)) emitter.shape = {.type = ShapeType::box, .size = box};
}

} // namespace

void convert_forces(Node& node, const Element& project, EffectDesc& effect) {
    for (const std::string slot : {"1", "2", "3", "4"})
        convert_field(node, node["LocationAbsValues/LocalForceField" + slot], project, effect);
    convert_collisions(node);

    EmitterDesc& emitter = node.emitter;
    if (!emitter.forces.empty() || !emitter.colliders.empty() || emitter.drag != Range(0) ||
        !emitter.turbulence.field.empty())
        simulate_steady_motion(emitter);
}

} // namespace hibana::effekseer
