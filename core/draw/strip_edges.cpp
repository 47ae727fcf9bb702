#include "core/draw/strip_edges.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

// Bounds the work at one corner of a very wide strip.
constexpr uint32_t most_trimmed = 32;

glm::vec3 side_at(const StripEdges& edges, uint32_t i) {
    return {edges.side[0][i], edges.side[1][i], edges.side[2][i]};
}

// The plane through a point's line across the strip, and through the line of sight.
struct CrossPlane {
    glm::vec3 origin;
    glm::vec3 forward; // towards the next point
};

CrossPlane cross_plane(const hibana_batch& batch, const Eye& eye, const StripEdges& edges, uint32_t i) {
    const glm::vec3 at = position_of(batch, i);
    const float* const* normal = batch.axes[2];
    const glm::vec3 sight = strip_facing(batch) == HIBANA_FACING_PLANE
                                ? glm::vec3(normal[0][i], normal[1][i], normal[2][i])
                                : eye.seen_from(at);
    return {at, glm::cross(side_at(edges, i), sight)};
}

// Keeps point i's line across the strip on the plane's forward side. False when there was nothing to trim.
bool trim_at(const hibana_batch& batch, const Eye& eye, const StripEdges& edges, uint32_t i, const CrossPlane& plane) {
    const float room = glm::dot(position_of(batch, i) - plane.origin, plane.forward);
    const float slope = glm::dot(side_at(edges, i), plane.forward) * eye.size_of(batch, i);
    if (!(room > 0) || slope == 0) return false;
    const float v = strip_centre_v(batch) + room / slope;
    if (!(v > 0 && v < 1)) return false;
    if (slope < 0) edges.v[0][i] = std::max(edges.v[0][i], v);
    else edges.v[1][i] = std::min(edges.v[1][i], v);
    return true;
}

} // namespace

void trim_fold(const hibana_batch& batch, const Eye& eye, const StripEdges& edges, uint32_t i) {
    const CrossPlane first = cross_plane(batch, eye, edges, i);
    for (uint32_t later = i + 1; later - i <= most_trimmed && joins_previous(batch, later); ++later)
        if (!trim_at(batch, eye, edges, later, first)) break;

    CrossPlane second = cross_plane(batch, eye, edges, i + 1);
    second.forward = -second.forward;
    for (uint32_t earlier = i; i - earlier < most_trimmed && joins_previous(batch, earlier + 1); --earlier)
        if (!trim_at(batch, eye, edges, earlier, second)) break;
}

} // namespace hibana
