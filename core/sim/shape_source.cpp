#include "core/sim/shape_source.hpp"

#include "core/base/hash.hpp"
#include "core/platform/assert.hpp"

#include <glm/geometric.hpp>
#include <glm/vec4.hpp>

#include <algorithm>

namespace hibana {
namespace {

ShapeSource::Point point_on_mesh(const ShapeSource& mesh, float u, float v, float w) {
    // The last triangle is left out of the search, and so takes whatever rounding leaves over.
    const auto found = std::upper_bound(mesh.areas.begin(), mesh.areas.end() - 1, u * mesh.areas.back());
    const uint32_t* corner = &mesh.indices[3 * static_cast<size_t>(found - mesh.areas.begin())];
    if (v + w > 1) { // folds the square's far half back into the triangle
        v = 1 - v;
        w = 1 - w;
    }
    const auto &a = mesh.vertices[corner[0]], &b = mesh.vertices[corner[1]], &c = mesh.vertices[corner[2]];
    const auto mixed = [&](const auto& x, const auto& y, const auto& z) { return x + (y - x) * v + (z - x) * w; };
    return {mixed(a.position, b.position, c.position), mixed(a.outward, b.outward, c.outward),
            mixed(glm::vec4(a.color), glm::vec4(b.color), glm::vec4(c.color)) + 0.5f};
}

ShapeSource::Point point_in_image(const ShapeSource& source, float u, float across, float down) {
    const auto place = static_cast<size_t>(double{u} * static_cast<double>(source.indices.size()));
    const uint32_t pixel = source.indices[std::min(place, source.indices.size() - 1)];
    const uint32_t column = pixel % source.image->width, row = pixel / source.image->width;
    const glm::vec3 position =
        source.image_position(static_cast<float>(column) + across, static_cast<float>(row) + down);
    const uint8_t* rgba = &source.image->rgba[size_t{4} * pixel];
    return {position, position, {rgba[0], rgba[1], rgba[2], rgba[3]}};
}

} // namespace

ShapeSource::ShapeSource(std::vector<Point> mesh_vertices, std::span<const uint32_t> mesh_indices)
    : vertices(std::move(mesh_vertices)) {
    static_assert(sizeof(Point) == 28, "padding would get into the key");
    double total = 0;
    for (size_t first = 0; first < mesh_indices.size(); first += 3) {
        const std::span<const uint32_t> corners = mesh_indices.subspan(first, 3);
        const auto corner = [&](size_t i) { return glm::dvec3(vertices[corners[i]].position); };
        const double area = glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        if (area == 0) continue;
        indices.insert(indices.end(), corners.begin(), corners.end());
        areas.push_back(total += area);
    }
    key = Hasher()
              .bytes(vertices.data(), vertices.size() * sizeof(Point))
              .bytes(mesh_indices.data(), mesh_indices.size_bytes())
              .value();
}

ShapeSource::ShapeSource(std::shared_ptr<const Pixels> pixels, float threshold)
    : key(Hasher().number(pixels->key).number(threshold).value()), image(std::move(pixels)) {
    for (uint32_t pixel = 0; pixel < image->width * image->height; ++pixel)
        if (image->rgba[size_t{4} * pixel + 3] > threshold * 255) indices.push_back(pixel);
}

ShapeSource::Point ShapeSource::sample(float u, float v, float w, bool centred) const {
    HIBANA_ASSERT(!empty());
    if (!image) return point_on_mesh(*this, u, v, w);
    return centred ? point_in_image(*this, u, 0.5f, 0.5f) : point_in_image(*this, u, v, w);
}

glm::vec3 ShapeSource::image_position(float x, float y) const {
    const auto width = static_cast<float>(image->width), height = static_cast<float>(image->height);
    return {(x - width / 2) / width, (height / 2 - y) / width, 0};
}

} // namespace hibana
