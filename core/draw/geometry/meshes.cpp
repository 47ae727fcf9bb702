// A copy of one mesh for each particle.
#include "core/assets/mesh.hpp"
#include "core/draw/geometry.hpp"
#include "core/draw/particle_batcher.hpp"

#include <glm/common.hpp>
#include <glm/matrix.hpp>

namespace hibana {
namespace {

class MeshBatcher : public ParticleBatcher {
public:
    explicit MeshBatcher(const BatchSource& source) : ParticleBatcher(source, false), mesh_(*source.mesh) {
        has_hue |= std::any_of(mesh_.colors.begin(), mesh_.colors.end(),
                               [](const glm::u8vec4& c) { return c.r != c.g || c.g != c.b; });
    }

    void lay_out(OpenBatch& open, ArrayArena& arena, const Needs& needs) const override {
        ParticleBatcher::lay_out(open, arena, needs);
        open.batch.geometry = HIBANA_GEOMETRY_MESHES;
        open.batch.mesh = &mesh_;
    }

private:
    glm::vec3 reach_of(const hibana_batch& /*batch*/, uint32_t /*i*/) const override {
        return glm::max(-mesh_.min, mesh_.max);
    }

    const hibana_mesh& mesh_;
};

const char* mesh_problem(const hibana_batch& batch) {
    if (!batch.mesh) return "meshes need a `mesh`";
    return has_all_axes_or_none(batch) ? nullptr : "a mesh with axes needs X, Y and Z";
}

TriangleCounts count_meshes(const hibana_batch& batch) {
    return {batch.count * batch.mesh->positions.size(), batch.count * batch.mesh->indices.size()};
}

void write_meshes(const hibana_batch& batch, const Eye& eye, TriangleWriter& writer) {
    const Mesh& mesh = *batch.mesh;
    for (uint32_t i = 0; i < batch.count; ++i) {
        const glm::mat3 turn = eye.axes_of(batch, i, static_cast<hibana_facing>(batch.facing));
        const glm::mat3 axes = turn * eye.size_of(batch, i), normals = normal_matrix(turn);
        const glm::vec3 centre = position_of(batch, i);
        const TriangleWriter::Look look = writer.look(i);
        const uint32_t color = color_at(batch.color, i);
        writer.mesh(static_cast<uint32_t>(mesh.positions.size()), mesh.indices, glm::determinant(turn) < 0,
                    [&](uint32_t index, TriangleWriter::Vertex& vertex) {
                        writer.set(vertex, look, centre + axes * mesh.positions[index], mesh.uvs[index],
                                   multiply_colors(color, color_at(&mesh.colors[index].x, 0)));
                        if (writer.wants_extras()) writer.set_extra(vertex, look, normals * mesh.normals[index]);
                    });
    }
}

} // namespace

extern const Geometry mesh_geometry{make_batcher<MeshBatcher>, mesh_problem, count_meshes, write_meshes};

} // namespace hibana
