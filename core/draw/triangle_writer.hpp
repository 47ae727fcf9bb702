// Writes a geometry's vertices into the caller's buffers, indexed or as a plain triangle list.
#pragma once

#include "core/base/abi.hpp"
#include "core/draw/quad_sides.hpp"
#include "core/platform/assert.hpp"
#include "core/platform/compiler.hpp"

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <cstring>
#include <span>
#include <utility>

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

    // How a column is joined to the one before it, on its left.
    enum class Join : uint8_t { apart, anticlockwise, clockwise };

    // What all vertices of one particle share.
    struct Look {
        float brightness, frame, frame_mix, erosion;
        glm::vec2 cell, next_cell; // the texture coordinates of the geometry's (0, 0)
        uint32_t entry;
    };

    struct Vertex {
        hibana_vertex basic;
        hibana_vertex_extra extra; // filled only if the caller asked for extras

        // `within` is in_cell(own_uv).
        HIBANA_INLINE void set(const Look& look, const glm::vec3& position, const glm::vec2& own_uv,
                               const glm::vec2& within, uint32_t color) {
            basic = {{position.x, position.y, position.z},
                     {look.cell.x + within.x, look.cell.y + within.y},
                     {},
                     look.brightness,
                     {look.next_cell.x + within.x, look.next_cell.y + within.y},
                     look.frame_mix,
                     {own_uv.x, own_uv.y},
                     look.erosion};
            std::memcpy(basic.color, &color, sizeof color);
        }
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

    // How far the texture coordinates move from a cell's corner.
    HIBANA_INLINE glm::vec2 in_cell(const glm::vec2& own_uv) const { return u_step_ * own_uv.x + v_step_ * own_uv.y; }

    HIBANA_INLINE void set(Vertex& vertex, const Look& look, const glm::vec3& position, const glm::vec2& own_uv,
                           uint32_t color) const {
        vertex.set(look, position, own_uv, in_cell(own_uv), color);
    }

    bool wants_extras() const { return extras_ != nullptr; }
    void set_extra(Vertex& vertex, Look look, glm::vec3 normal) const;

    // Room for a column of vertices, from the top down, to be set before the next call. All columns of a batch have
    // the same `rows`.
    HIBANA_INLINE Vertex* add_column(uint32_t rows, Join join) {
        HIBANA_ASSERT(rows >= 2 && rows <= most_rows && (rows == rows_ || staged_count_ == 0));
        if (staged_count_ + rows > most_staged) flush();
        rows_ = rows;
        joins_[staged_count_] = join;
        return staged_ + std::exchange(staged_count_, staged_count_ + rows);
    }

    // Several times quicker than columns. False, with nothing written, for extras or an unusual vertex size.
    bool add_rectangles(const QuadSides& sides);

    // Writes the columns that have been added.
    void flush();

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

    // `size` is the vertex's, so that the usual ones are copied by a few moves; or 0 for any.
    template <size_t size>
    void write_staged();
    template <size_t size, bool indexed>
    void write_rectangles(const QuadSides& sides);
    void put(const Vertex& vertex);
    void put_shared(const Vertex& vertex);

    // Vertices wait here, since reading them back straight after they are set would stall the processor.
    static constexpr uint32_t most_staged = 128;
    Vertex staged_[most_staged];
    Join joins_[most_staged]; // at each column's first vertex
    uint32_t staged_count_ = 0;
    uint32_t first_staged_ = 0; // after a flush, one column is kept only for the next to join
    uint32_t rows_ = 0;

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
