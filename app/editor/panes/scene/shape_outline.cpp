#include "app/editor/panes/scene/shape_outline.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace hibana {
namespace {

constexpr glm::vec3 origin{0, 0, 0};
constexpr glm::vec3 east{1, 0, 0};
constexpr glm::vec3 up{0, 1, 0};
constexpr glm::vec3 north{0, 0, -1};

std::vector<Polyline> box_outline(const glm::vec3& half) {
    std::vector<Polyline> paths;
    for (const float z : {-half.z, half.z})
        paths.push_back({{-half.x, -half.y, z},
                         {half.x, -half.y, z},
                         {half.x, half.y, z},
                         {-half.x, half.y, z},
                         {-half.x, -half.y, z}});
    for (const float x : {-half.x, half.x})
        for (const float y : {-half.y, half.y}) paths.push_back({{x, y, -half.z}, {x, y, half.z}});
    return paths;
}

// The turn's arc at each end of the distance for three tilts, and the spokes at its ends.
std::vector<Polyline> polar_outline(const PolarDesc& polar, bool flat) {
    const glm::vec3 axis = flat ? -north : unit_vector(polar.axis);
    std::vector<Polyline> paths;
    for (const float tilt : {polar.tilt.min, (polar.tilt.min + polar.tilt.max) / 2, polar.tilt.max}) {
        const glm::vec3 way = flat ? unit_vector(polar.direction * glm::vec3(1, 1, 0))
                                   : rotation_matrix({tilt, 0, 0}) * unit_vector(polar.direction);
        const glm::vec3 along = axis * glm::dot(way, axis);
        const glm::vec3 first = arc_path(origin, way - along, glm::cross(axis, way), polar.turn.min).back();
        for (const float distance : {polar.distance.min, polar.distance.max})
            paths.push_back(arc_path(along * distance, first * distance, glm::cross(axis, first) * distance,
                                     std::min(polar.turn.max - polar.turn.min, 360.0f)));
        paths.push_back({paths.back().front(), origin, paths.back().back()});
    }
    return paths;
}

std::vector<Polyline> local_outline(const ShapeDesc& shape, bool flat) {
    const float radius = shape.radius;
    const auto round = [&](float reach, float degrees) {
        return arc_path(origin, east * reach, (flat ? up : north) * reach, degrees);
    };
    const auto upright = [&](const glm::vec3& across, float degrees) {
        return arc_path(origin, across * radius, up * radius, degrees);
    };
    const glm::vec3 mouth = up * shape.length;
    const auto wedge = [&](const glm::vec3& across) {
        return Polyline{mouth - across * radius, origin, mouth + across * radius};
    };
    switch (shape.type) {
    case ShapeType::point: return {};
    case ShapeType::line: return {{east * (-shape.length / 2), east * (shape.length / 2)}};
    case ShapeType::polar: return polar_outline(shape.polar, flat);
    case ShapeType::box: return box_outline(shape.size * glm::vec3(0.5f, 0.5f, flat ? 0 : 0.5f));
    case ShapeType::disc: return {round(radius, shape.arc)};
    case ShapeType::ring:
        return {round(radius + shape.thickness / 2, shape.arc),
                round(std::max(0.0f, radius - shape.thickness / 2), shape.arc)};
    case ShapeType::cone:
        if (flat) return {wedge(east), {mouth - east * radius, mouth + east * radius}};
        return {wedge(east), wedge(north), arc_path(mouth, east * radius, north * radius, shape.arc)};
    default:
        const float share = shape.type == ShapeType::hemisphere ? 0.5f : 1;
        if (flat) return {round(radius, shape.arc * share)};
        return {round(radius, shape.arc), upright(east, 360 * share), upright(north, 360 * share)};
    }
}

// Empty until the mesh or image has loaded.
std::vector<Polyline> source_outline(const EmitterDesc& emitter, bool flat, const SourceOutlines& sources) {
    const auto found = sources.find(emitter.name);
    if (found == sources.end()) return {};
    const glm::vec3 scale =
        glm::vec3(1, 1, flat ? 0 : 1) * (emitter.shape.type == ShapeType::image ? emitter.shape.length : 1);
    std::vector<Polyline> paths;
    for (const auto& [from, to] : found->second) paths.push_back({from * scale, to * scale});
    return paths;
}

} // namespace

Polyline arc_path(const glm::vec3& centre, const glm::vec3& first, const glm::vec3& second, float degrees) {
    constexpr int steps = 48;
    Polyline path;
    for (int i = 0; i <= steps; ++i) {
        const float angle = glm::radians(degrees) * static_cast<float>(i) / steps;
        path.push_back(centre + first * std::cos(angle) + second * std::sin(angle));
    }
    return path;
}

glm::mat3 shape_axes(const ShapeDesc& shape, bool flat) {
    glm::mat3 axes = rotation_matrix(flat ? glm::vec3(0, 0, shape.rotation.z) : shape.rotation);
    for (int axis = 0; axis < 3; ++axis) axes[axis] *= shape.scale[axis];
    return axes;
}

std::vector<Polyline> shape_outline(const EmitterDesc& emitter, bool flat, const SourceOutlines& sources) {
    const glm::mat3 axes = shape_axes(emitter.shape, flat);
    std::vector<Polyline> paths =
        emitter.shape.has_source() ? source_outline(emitter, flat, sources) : local_outline(emitter.shape, flat);
    for (Polyline& path : paths)
        for (glm::vec3& point : path) point = emitter.position + axes * point;
    return paths;
}

} // namespace hibana
