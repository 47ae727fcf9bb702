#include "app/import/effekseer/model.hpp"

#include "app/import/effekseer/byte_reader.hpp"
#include "core/assets/mesh_file.hpp"
#include "core/base/transform.hpp"

namespace hibana::effekseer {
namespace {

constexpr uint32_t newest_model_version = 6;

void refuse_if(const MeshFault& fault) {
    if (fault) throw InputError(fault.reason);
}

void read_vertex(ByteReader& reader, uint32_t version, Mesh& mesh) {
    const glm::vec3 position{reader.f32(), reader.f32(), reader.f32()};
    const glm::vec3 normal{reader.f32(), reader.f32(), reader.f32()};
    reader.take(6 * sizeof(float)); // the binormal and the tangent
    const glm::vec2 uv{reader.f32(), reader.f32()};
    if (version >= 6) reader.take(2 * sizeof(float)); // a second UV
    const glm::u8vec4 color =
        version >= 1 ? glm::u8vec4{reader.u8(), reader.u8(), reader.u8(), reader.u8()} : glm::u8vec4(255);
    mesh.add_vertex(position, unit_vector(normal), uv, color);
}

} // namespace

Model read_model(std::string_view bytes) {
    ByteReader reader(bytes, "the file");
    const uint32_t version = reader.u32();
    if (version > newest_model_version) throw InputError("it is not an .efkmodel file of version 6 or earlier");
    if (version == 2 || version >= 5) reader.f32(); // the scale that it was imported with, which is applied already
    reader.u32();                                   // a number of copies for old renderers

    Model model{.frames = version >= 5 ? reader.u32() : 1};
    const uint32_t vertices = reader.u32();
    refuse_if(check_mesh_size(vertices, 0));
    for (uint32_t i = 0; i < vertices; ++i) read_vertex(reader, version, model.mesh);

    const uint32_t triangles = reader.u32();
    refuse_if(check_mesh_size(vertices, triangles));
    for (uint32_t i = 0; i < triangles; ++i) {
        const uint32_t a = reader.u32(), b = reader.u32(), c = reader.u32();
        model.mesh.indices.insert(model.mesh.indices.end(), {a, c, b}); // Effekseer's fronts are clockwise
    }
    refuse_if(check_mesh(model.mesh));
    return model;
}

} // namespace hibana::effekseer
