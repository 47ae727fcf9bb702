// Where a node's particles are born.
#include "app/import/common/numbers.hpp"
#include "app/import/effekseer/tweens.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace hibana::effekseer {
namespace {

struct Box {
    glm::vec3 centre{0}, size{0};
};

Box box_of(const Element& random_vector) {
    Box box;
    for (int i = 0; i < 3; ++i) {
        const Range range = random_vector[axis_names[i]].range();
        box.centre[i] = middle_of(range);
        box.size[i] = 2 * reach_of(range);
    }
    return box;
}

void convert_point(const Element& point, EmitterDesc& emitter) {
    const Box box = box_of(point["Location"]);
    emitter.position = rounded(box.centre);
    if (box.size != glm::vec3(0)) emitter.shape = {.type = ShapeType::box, .size = rounded(box.size)};
}

void convert_sphere(const Element& sphere, ShapeDesc& shape) {
    shape.type = ShapeType::polar;
    shape.polar = {.distance = scaled(sphere["Radius"].range(), 1),
                   .tilt = scaled(sphere["RotationX"].range(), 1),
                   .turn = scaled(sphere["RotationY"].range(), 1)};
}

void convert_circle(const Element& circle, ShapeDesc& shape) {
    enum class Order { random, forward, reverse };
    const Order order = circle["Type"].choice<Order>();
    const Range start = circle["AngleStart"].range(), end = circle["AngleEnd"].range(360);
    const Range noise = circle["AngleNoize"].range();
    shape.type = ShapeType::polar;
    shape.steps = std::max(circle["Division"].integer(8), 1);
    if (order != Order::random) shape.spacing = Spacing::even;

    float first = middle_of(start) + middle_of(noise), arc = middle_of(end) - middle_of(start);
    if (order == Order::reverse) {
        first += arc - arc / static_cast<float>(shape.steps);
        arc = -arc;
    }
    // A turn only rises, so one that falls goes about the opposite axis.
    const float sign = arc < 0 ? -1 : 1;
    const int axis = std::clamp(circle["AxisDirection"].integer(2), 0, 2);
    shape.polar = {.distance = scaled(circle["Radius"].range(), 1),
                   .direction = glm::vec3(0),
                   .turn = range_between(sign * first, sign * (first + arc)),
                   .axis = glm::vec3(0),
                   .jitter = round_for_file(reach_of(noise) + (reach_of(start) + reach_of(end)) / 2)};
    shape.polar.direction[(axis + 2) % 3] = 1;
    shape.polar.axis[axis] = sign;
}

void convert_line(Node& node, const Element& line, bool turns_particles) {
    const Box start = box_of(line["PositionStart"]), end = box_of(line["PositionEnd"]);
    const glm::vec3 way = end.centre - start.centre;
    if (start.size + end.size != glm::vec3(0) || line["PositionNoize"].range() != Range(0))
        node.lose("the line that particles are born on is no longer random");
    if (way == glm::vec3(0)) return;

    EmitterDesc& emitter = node.emitter;
    emitter.position = rounded(start.centre + way / 2.0f);
    emitter.shape = {.type = ShapeType::line,
                     .length = round_for_file(glm::length(way)),
                     .spacing = line["Type"].integer() == 1 ? Spacing::even : Spacing::random,
                     .steps = std::max(line["Division"].integer(8), 1)};
    const glm::vec3 angles(0, std::atan2(-way.z, std::hypot(way.x, way.y)), std::atan2(way.y, way.x));
    (turns_particles ? emitter.transform.rotation : emitter.shape.rotation) = rounded(glm::degrees(angles));
}

void convert_spawn_model(Node& node, const Element& model, bool turns_particles, Resources& resources) {
    if (model["ModelReference"].integer() != 0) {
        node.emitter.shape.type = ShapeType::sphere;
        return node.lose("a sphere stands in for the procedural or external model that particles are born on");
    }
    if (model["Model"].text().empty()) return;
    const Resource& mesh = resources.model(model["Model"].text());
    if (mesh.uri.empty()) return node.lose(mesh.failure + "; particles are born at a point");
    node.emitter.shape = {.type = ShapeType::mesh, .mesh = mesh.uri};
    enum class Places { anywhere, vertices, random_vertex, faces, random_face };
    const Places places = model["Type"].choice<Places>();
    if (places == Places::vertices || places == Places::faces) {
        node.emitter.shape.spacing = Spacing::even;
        node.emitter.shape.steps = mesh.triangles;
    }
    if (places != Places::anywhere)
        node.lose("births cover the model's surface, and not only its vertices or its faces' centres");
    if (turns_particles) node.lose("particles born on a model have +y along its normal, and not +z");
}

// A fixed offset reads better as the emitter's position.
void fold_offset_into_position(EmitterDesc& emitter) {
    LengthTween* const offsets[] = {&emitter.offset.x, &emitter.offset.y, &emitter.offset.z};
    for (int i = 0; i < 3; ++i) {
        if (offsets[i]->end || offsets[i]->start.varies()) continue;
        emitter.position[i] = round_for_file(emitter.position[i] + offsets[i]->start.min);
        offsets[i]->start = 0;
    }
}

} // namespace

void convert_spawn_shape(Node& node, Resources& resources) {
    const Element values = node["GenerationLocationValues"];
    const bool turns_particles = values["EffectsRotation"].flag();
    EmitterDesc& emitter = node.emitter;
    switch (values["Type"].choice<Spawn>()) {
    case Spawn::point: convert_point(values["Point"], emitter); break;
    case Spawn::sphere: convert_sphere(values["Sphere"], emitter.shape); break;
    case Spawn::circle: convert_circle(values["Circle"], emitter.shape); break;
    case Spawn::line: convert_line(node, values["Line"], turns_particles); break;
    case Spawn::model: convert_spawn_model(node, values["Model"], turns_particles, resources); break;
    }
    const bool aligns =
        turns_particles && (emitter.shape.type == ShapeType::polar || emitter.shape.type == ShapeType::mesh);
    if (aligns && emitter.orientation.align == Align::none) emitter.orientation.align = Align::outward;
    if (!aligns && emitter.transform == TransformDesc{}) fold_offset_into_position(emitter);
}

} // namespace hibana::effekseer
