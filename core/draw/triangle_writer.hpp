// Writes a geometry's vertices into the caller's buffers, indexed or as a plain triangle list.
#pragma once

#include "core/base/abi.hpp"
#include "core/platform/assert.hpp"
#include "core/platform/compiler.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstring>
#include <span>

namespace hibana {

inline constexpr hibana_material plain_material{
    .struct_size = sizeof(hibana_material), .uv_tiling = {1, 1}, .uv_rect = {0, 0, 1, 1}, .second_tiling = {1, 1}};

struct TriangleCounts {
    size_t vertices = 0; // when they are shared
    size_t indices = 0;

    static TriangleCounts of_grids(size_t grids, size_t columns, size_t rows) {
        return {grids * columns * rows, grids * (columns - 1) * (rows - 1) * 6};
    }
};

// Colours here are four bytes in memory order: R, G, B, A.
inline uint32_t color_at(const uint8_t* colors, size_t i) {
    uint32_t color;
    std::memcpy(&color, colors + 4 * i, sizeof color);
    return color;
}

uint32_t multiply_colors(uint32_t a, uint32_t b);
uint32_t mix_colors(uint32_t from, uint32_t to, float share);

class TriangleWriter {
public:
    static constexpr uint32_t most_rows = 33;

    struct Vertex {
        hibana_vertex basic;
        hibana_vertex_extra extra; // filled only if the caller asked for extras
    };

    // What all vertices of one particle share.
    struct Look {
        float brightness, frame, frame_mix, erosion;
        glm::vec2 cell, next_cell; // the texture coordinates of the geometry's (0, 0)
        uint32_t entry;
    };

    // Null `indices` asks for a plain list. The buffers have room for the geometry's counts.
    TriangleWriter(const hibana_batch& batch, const hibana_triangles& buffers);

    HIBANA_INLINE Look look(uint32_t i) const {
        Look made{batch_.brightness ? batch_.brightness[i] : 1,
                  0,
                  0,
                  batch_.erosion ? batch_.erosion[i] : 0,
                  first_cell_,
                  first_cell_,
                  i};
        if (batch_.frame || batch_.uv_offset[0]) place_in_texture(made);
        return made;
    }

    HIBANA_INLINE void set(Vertex& vertex, const Look& look, const glm::vec3& position, const glm::vec2& own_uv,
                           uint32_t color) const {
        const glm::vec2 within = u_step_ * own_uv.x + v_step_ * own_uv.y;
        vertex.basic = {{position.x, position.y, position.z},
                        {look.cell.x + within.x, look.cell.y + within.y},
                        {},
                        look.brightness,
                        {look.next_cell.x + within.x, look.next_cell.y + within.y},
                        look.frame_mix,
                        {own_uv.x, own_uv.y},
                        look.erosion};
        std::memcpy(vertex.basic.color, &color, sizeof color);
    }

    bool wants_extras() const { return extras_ != nullptr; }
    void set_extra(Vertex& vertex, const Look& look, const glm::vec3& normal) const;

    // fill(column, vertices) sets the `rows` vertices of one column, from the top down. The triangles are
    // anticlockwise when columns go from left to right, unless `mirrored`.
    template <class Fill>
    HIBANA_INLINE void grid(uint32_t columns, uint32_t rows, bool mirrored, const Fill& fill) {
        HIBANA_ASSERT(rows >= 2 && rows <= most_rows);
        Vertex pair[2][most_rows];
        for (uint32_t column = 0; column < columns; ++column) {
            const Vertex* left = pair[~column & 1];
            Vertex* right = pair[column & 1];
            fill(column, right);
            if (indices_) {
                for (uint32_t row = 0; column > 0 && row + 1 < rows; ++row) {
                    const uint32_t top = written_ - rows + row;
                    const uint32_t a = top + (mirrored ? rows : 1), b = top + (mirrored ? 1 : rows);
                    const uint32_t cell[] = {top, a, b, b, a, top + rows + 1};
                    std::memcpy(indices_, cell, sizeof cell);
                    indices_ += 6;
                }
                for (uint32_t row = 0; row < rows; ++row) put_shared(right[row]);
                continue;
            }
            for (uint32_t row = 0; column > 0 && row + 1 < rows; ++row) {
                const Vertex &a = mirrored ? right[row] : left[row + 1], &b = mirrored ? left[row + 1] : right[row];
                put(left[row], a, b, b, a, right[row + 1]);
            }
        }
    }

    // fill(index, vertex) sets one of `count` vertices.
    template <class Fill>
    void mesh(uint32_t count, std::span<const uint32_t> indices, bool mirrored, const Fill& fill) {
        Vertex vertex;
        for (size_t first = 0; first < indices.size(); first += 3)
            for (const size_t corner : {first, first + 1 + mirrored, first + 2 - mirrored}) {
                if (indices_) {
                    *indices_++ = written_ + indices[corner];
                } else {
                    fill(indices[corner], vertex);
                    put(vertex);
                }
            }
        for (uint32_t index = 0; indices_ && index < count; ++index) {
            fill(index, vertex);
            put_shared(vertex);
        }
    }

private:
    void place_in_texture(Look& look) const;

    // The two usual sizes are copied by a few moves, and not by a call.
    template <class... Vertices>
    HIBANA_INLINE void put(const Vertices&... vertices) {
        char* out = vertices_;
        const size_t size = vertex_size_;
        vertices_ += sizeof...(vertices) * size;
        if (size == sizeof(hibana_vertex))
            ((std::memcpy(out, &vertices.basic, sizeof(hibana_vertex)), out += size), ...);
        else if (size == HIBANA_SMALL_VERTEX_SIZE)
            ((std::memcpy(out, &vertices.basic, HIBANA_SMALL_VERTEX_SIZE), out += size), ...);
        else ((copy_out(out, size, vertices.basic), out += size), ...);
    }

    HIBANA_INLINE void put_shared(const Vertex& vertex) {
        put(vertex);
        if (extras_) copy_out(extras_ + written_ * extra_size_, extra_size_, vertex.extra);
        ++written_;
    }

    const hibana_batch& batch_;
    const hibana_material& material_;
    glm::vec2 cell_size_, first_cell_;
    glm::vec2 u_step_, v_step_; // how texture coordinates change with the geometry's own

    char* vertices_;
    char* extras_;
    uint32_t* indices_;
    size_t vertex_size_, extra_size_;
    uint32_t written_ = 0; // shared vertices
};

} // namespace hibana
