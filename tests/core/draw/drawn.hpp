// What an instance draws, as batches and triangles.
#pragma once

#include "tests/support/playing.hpp"

#include <glm/common.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>
#include <gmock/gmock.h>

namespace hibana::testing {

// The members of an emitter with one particle of size 1 that lives for two seconds.
inline std::string one_particle(const std::string& members) {
    return R"("bursts": [{"count": 1}], "lifetime": 2, "size": 1, )" + members;
}

inline glm::mat4 turned(float degrees, const glm::vec3& axis) {
    return glm::rotate(glm::mat4(1), glm::radians(degrees), axis);
}

// Through an orthographic camera.
struct Drawn {
    explicit Drawn(const Instance& instance, const glm::vec3& eye = {0, 0, 10})
        : Drawn(std::vector<const hibana_instance*>{instance.get()}, eye) {}
    explicit Drawn(const std::vector<const hibana_instance*>& instances, const glm::vec3& eye = {0, 0, 10})
        : view(glm::lookAt(eye, glm::vec3(0), glm::vec3(0, 1, 0))) {
        if (list.build(instances.data(), static_cast<uint32_t>(instances.size()), &view) != HIBANA_OK)
            throw std::runtime_error("the list was not built");
        for (uint32_t i = 0; i < list.size(); ++i) {
            std::vector<hibana_vertex> more;
            if (list.triangles(i, view, projection, 100, more) != HIBANA_OK) throw std::runtime_error("no triangles");
            vertices.insert(vertices.end(), more.begin(), more.end());
        }
    }
    explicit Drawn(const std::string& members, double seconds = 0.5, const glm::vec3& eye = {0, 0, 10})
        : Drawn(played(emitter_text(members), seconds), eye) {}

    // The first vertex with these coordinates of the geometry's own.
    const hibana_vertex& vertex_at(float u, float v) const {
        for (const hibana_vertex& vertex : vertices)
            if (std::abs(vertex.erosion_uv[0] - u) + std::abs(vertex.erosion_uv[1] - v) < 1e-5f) return vertex;
        throw std::runtime_error("no vertex is there");
    }
    glm::vec3 at(float u, float v) const { return vec(vertex_at(u, v).position); }

    Bounds box() const {
        Bounds box{glm::vec3(1e30f), glm::vec3(-1e30f)};
        for (const hibana_vertex& vertex : vertices)
            box = {glm::min(box.min, vec(vertex.position)), glm::max(box.max, vec(vertex.position))};
        return box;
    }

    glm::mat4 view;
    glm::mat4 projection = glm::ortho(-5.0f, 5.0f, -5.0f, 5.0f, 0.0f, 100.0f);
    DrawList list;
    std::vector<hibana_vertex> vertices;
};

inline glm::vec3 point_of(const hibana_batch& batch, uint32_t i) { return {batch.x[i], batch.y[i], batch.z[i]}; }

MATCHER_P3(is_at, x, y, z, "") {
    *result_listener << "is at " << arg.x << ", " << arg.y << ", " << arg.z;
    return glm::distance(arg, glm::vec3(x, y, z)) < 2e-3f;
}

} // namespace hibana::testing
