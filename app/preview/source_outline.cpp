#include "app/preview/source_outline.hpp"

#include "core/api/handles.hpp"

#include <glm/glm.hpp>

#include <set>

namespace hibana {
namespace {

// Vertices that share a cell of a grid count as one, which thins out a dense mesh.
SourceOutline wireframe(const ShapeSource& mesh) {
    constexpr size_t few_triangles = 1000;
    const float cells = mesh.areas.size() <= few_triangles ? 1000 : 9;
    glm::vec3 low = mesh.vertices[0].position, high = low;
    for (const ShapeSource::Point& vertex : mesh.vertices) {
        low = glm::min(low, vertex.position);
        high = glm::max(high, vertex.position);
    }
    std::map<std::array<int, 3>, uint32_t> first_in_cell;
    std::vector<uint32_t> merged;
    for (const ShapeSource::Point& vertex : mesh.vertices) {
        const glm::ivec3 cell((vertex.position - low) / glm::max(high - low, 1e-20f) * cells + 0.5f);
        merged.push_back(first_in_cell.try_emplace({cell.x, cell.y, cell.z}, uint32_t(merged.size())).first->second);
    }

    constexpr size_t most_edges = 4000;
    std::set<std::pair<uint32_t, uint32_t>> edges;
    for (size_t i = 0; i < mesh.indices.size() && edges.size() < most_edges; ++i) {
        const uint32_t from = merged[mesh.indices[i]], to = merged[mesh.indices[i % 3 == 2 ? i - 2 : i + 1]];
        if (from != to) edges.insert(std::minmax(from, to));
    }
    SourceOutline outline;
    for (const auto& [from, to] : edges) outline.push_back({mesh.vertices[from].position, mesh.vertices[to].position});
    return outline;
}

// The borders between blocks of pixels that have births and those that have none.
SourceOutline silhouette(const ShapeSource& source) {
    constexpr uint32_t most_blocks = 64; // a side
    const uint32_t width = source.image->width, height = source.image->height;
    const uint32_t block = (std::max(width, height) - 1) / most_blocks + 1;
    std::array<std::array<bool, most_blocks + 2>, most_blocks + 2> filled{}; // with an empty border
    for (const uint32_t pixel : source.indices) filled[pixel / width / block + 1][pixel % width / block + 1] = true;

    const auto corner = [&](uint32_t x, uint32_t y) {
        return source.image_position(float(std::min(x * block, width)), float(std::min(y * block, height)));
    };
    SourceOutline outline;
    for (uint32_t y = 0; y <= most_blocks; ++y) {
        for (uint32_t x = 0; x <= most_blocks; ++x) {
            if (filled[y + 1][x + 1] != filled[y + 1][x]) outline.push_back({corner(x, y), corner(x, y + 1)});
            if (filled[y + 1][x + 1] != filled[y][x + 1]) outline.push_back({corner(x, y), corner(x + 1, y)});
        }
    }
    return outline;
}

} // namespace

SourceOutlines source_outlines(const Effect& effect) {
    SourceOutlines outlines;
    for (const EmitterProgram& emitter : effect.get()->asset().program.emitters)
        if (const ShapeSource* source = emitter.shape_source.get())
            outlines[emitter.desc->name] = source->image ? silhouette(*source) : wireframe(*source);
    return outlines;
}

} // namespace hibana
