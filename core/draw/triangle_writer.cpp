#include "core/draw/triangle_writer.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace hibana {
namespace {

template <class Combine>
uint32_t combine_channels(uint32_t a, uint32_t b, const Combine& combine) {
    auto bytes = std::bit_cast<std::array<uint8_t, 4>>(a);
    const auto others = std::bit_cast<std::array<uint8_t, 4>>(b);
    for (size_t channel = 0; channel < 4; ++channel)
        bytes[channel] = static_cast<uint8_t>(combine(bytes[channel], others[channel]));
    return std::bit_cast<uint32_t>(bytes);
}

glm::vec2 cell_corner(const hibana_batch& batch, const hibana_material& material, const glm::vec2& cell_size,
                      uint32_t frame) {
    const uint32_t cell = material.first_frame + frame;
    return glm::vec2(material.uv_rect[0], material.uv_rect[1]) +
           glm::vec2(cell % batch.columns, cell / batch.columns) * cell_size;
}

// Straight into the caller's memory, as building a vertex and then copying it would stall the processor.
template <size_t size>
HIBANA_INLINE void put_vertex(char*& out, const TriangleWriter::Look& look, const glm::vec3& position,
                              const glm::vec2& own_uv, const glm::vec2& within, uint32_t color) {
    const auto put = [&](auto value) { std::memcpy(std::exchange(out, out + sizeof value), &value, sizeof value); };
    put(position.x);
    put(position.y);
    put(position.z);
    put(look.cell + within);
    put(color);
    if constexpr (size == HIBANA_SMALL_VERTEX_SIZE) return;
    put(look.brightness);
    put(look.next_cell + within);
    put(look.frame_mix);
    put(own_uv);
    put(look.erosion);
}

} // namespace

uint32_t multiply_colors(uint32_t a, uint32_t b) {
    return combine_channels(a, b, [](int x, int y) { return (x * y + 127) / 255; });
}

uint32_t mix_colors(uint32_t from, uint32_t to, float share) {
    const int weight = static_cast<int>(share * 256);
    return combine_channels(from, to, [&](int x, int y) { return (x * (256 - weight) + y * weight + 128) / 256; });
}

TriangleWriter::TriangleWriter(const hibana_batch& batch, const hibana_triangles& buffers)
    : batch_(batch), material_(batch.material ? *batch.material : plain_material),
      cell_size_(glm::vec2(material_.uv_rect[2], material_.uv_rect[3]) / glm::vec2(batch.columns, batch.rows)),
      first_cell_(cell_corner(batch, material_, cell_size_, 0)),
      u_step_((material_.uv_swap ? glm::vec2(0, 1) : glm::vec2(1, 0)) * cell_size_ * material_.uv_tiling[0]),
      v_step_((material_.uv_swap ? glm::vec2(1, 0) : glm::vec2(0, 1)) * cell_size_ * material_.uv_tiling[1]),
      vertices_(reinterpret_cast<char*>(buffers.vertices)), extras_(reinterpret_cast<char*>(buffers.extras)),
      indices_(buffers.indices), vertex_size_(buffers.vertex_size), extra_size_(buffers.extra_size) {}

void TriangleWriter::place_in_texture(Look& look) const {
    if (batch_.frame) {
        const float frame = batch_.frame[look.entry];
        look.frame = frame > 0 ? std::min(frame, 1e9f) : 0;
        const auto whole = static_cast<uint32_t>(look.frame);
        const uint32_t shown = whole < batch_.frames ? whole : whole % batch_.frames;
        look.frame_mix = look.frame - static_cast<float>(whole);
        look.cell = cell_corner(batch_, material_, cell_size_, shown);
        look.next_cell = cell_corner(batch_, material_, cell_size_, shown + 1 < batch_.frames ? shown + 1 : 0);
    }
    if (!batch_.uv_offset[0]) return;
    const float u = batch_.uv_offset[0][look.entry], v = batch_.uv_offset[1][look.entry];
    const glm::vec2 shift = (material_.uv_swap ? glm::vec2(v, u) : glm::vec2(u, v)) * cell_size_;
    look.cell += shift;
    look.next_cell += shift;
}

void TriangleWriter::put(const Vertex& vertex) {
    copy_out(vertices_, vertex_size_, vertex.basic);
    vertices_ += vertex_size_;
}

void TriangleWriter::put_shared(const Vertex& vertex) {
    put(vertex);
    if (extras_) copy_out(extras_ + written_ * extra_size_, extra_size_, vertex.extra);
    ++written_;
}

template <size_t size>
void TriangleWriter::write_staged() {
    // Local copies, which the compiler need not read again after each store.
    const uint32_t rows = rows_, first = first_staged_, end = staged_count_, base = written_ - first;
    const size_t stride = size ? size : vertex_size_;
    char* out = vertices_;
    uint32_t* indices = indices_;
    const auto copy = [&](uint32_t index) {
        copy_out(out, size ? size : stride, staged_[index].basic);
        out += stride;
    };
    for (uint32_t column = first; column < end; column += rows) {
        const Join join = joins_[column];
        const uint32_t down = join == Join::clockwise ? rows : 1, across = rows + 1 - down;
        for (uint32_t top = column - rows; join != Join::apart && top + 1 < column; ++top) {
            const uint32_t cell[] = {top, top + down, top + across, top + across, top + down, top + rows + 1};
            if (indices) {
                HIBANA_UNROLL(6)
                for (const uint32_t index : cell) *indices++ = base + index;
            } else {
                HIBANA_UNROLL(6)
                for (const uint32_t index : cell) copy(index);
            }
        }
    }
    for (uint32_t index = first; indices && index < end; ++index) copy(index);
    for (uint32_t index = first; extras_ && index < end; ++index)
        copy_out(extras_ + (base + index) * extra_size_, extra_size_, staged_[index].extra);
    written_ = base + end;
    vertices_ = out;
    indices_ = indices;
}

template <size_t size, bool indexed>
void TriangleWriter::write_rectangles(const QuadSides& sides) {
    const glm::vec2 across = in_cell({1, 0}), down = in_cell({0, 1}), opposite = across + down;
    char* out = vertices_;
    for (uint32_t k = 0; k < sides.count; ++k) {
        const uint32_t i = sides.first + k, color = color_at(batch_.color, i);
        const glm::vec3 centre(batch_.x[i], batch_.y[i], batch_.z[i]), right = sides.right_of(k), top = sides.top_of(k);
        const glm::vec3 rising = (right + top) * 0.5f, falling = (right - top) * 0.5f;
        const Look its = look(i);
        put_vertex<size>(out, its, centre - falling, {0, 0}, {0, 0}, color);
        put_vertex<size>(out, its, centre - rising, {0, 1}, down, color);
        put_vertex<size>(out, its, centre + rising, {1, 0}, across, color);
        if constexpr (!indexed) {
            put_vertex<size>(out, its, centre + rising, {1, 0}, across, color);
            put_vertex<size>(out, its, centre - rising, {0, 1}, down, color);
        }
        put_vertex<size>(out, its, centre + falling, {1, 1}, opposite, color);
    }
    vertices_ = out;
    uint32_t* indices = indices_;
    const uint32_t end = written_ + 4 * sides.count;
    for (uint32_t first = written_; indexed && first < end; first += 4) {
        HIBANA_UNROLL(6)
        for (const uint32_t corner : {0u, 1u, 2u, 2u, 1u, 3u}) *indices++ = first + corner;
    }
    indices_ = indices;
    written_ = end;
}

bool TriangleWriter::add_rectangles(const QuadSides& sides) {
    constexpr size_t whole = sizeof(hibana_vertex), least = HIBANA_SMALL_VERTEX_SIZE;
    if (extras_ || (vertex_size_ != whole && vertex_size_ != least)) return false;
    if (vertex_size_ == whole) indices_ ? write_rectangles<whole, true>(sides) : write_rectangles<whole, false>(sides);
    else indices_ ? write_rectangles<least, true>(sides) : write_rectangles<least, false>(sides);
    return true;
}

void TriangleWriter::flush() {
    if (staged_count_ == first_staged_) return;
    if (vertex_size_ == sizeof(hibana_vertex)) write_staged<sizeof(hibana_vertex)>();
    else if (vertex_size_ == HIBANA_SMALL_VERTEX_SIZE) write_staged<HIBANA_SMALL_VERTEX_SIZE>();
    else write_staged<0>();
    std::memmove(staged_, staged_ + (staged_count_ - rows_), rows_ * sizeof(Vertex));
    staged_count_ = first_staged_ = rows_;
}

void TriangleWriter::set_extra(Vertex& vertex, Look look, glm::vec3 normal) const {
    const auto entry = [&](const float* array) { return array ? array[look.entry] : 0; };
    vertex.extra = {{normal.x, normal.y, normal.z},
                    look.frame,
                    {entry(batch_.uv_offset[0]), entry(batch_.uv_offset[1])},
                    {entry(batch_.second_offset[0]), entry(batch_.second_offset[1])}};
}

} // namespace hibana
