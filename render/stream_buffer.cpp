#include "render/stream_buffer.hpp"

#include <algorithm>

namespace hibana::render {
namespace {

constexpr size_t smallest_buffer = 1u << 20;
constexpr size_t largest_guess = 8u << 20;
constexpr size_t block_alignment = 64;

} // namespace

StreamBuffer::StreamBuffer(const Gl& gl, GLenum target) : gl_(gl), target_(target) { gl.GenBuffers(1, &name_); }

StreamBuffer::Block StreamBuffer::take(size_t bytes) {
    const size_t padded = (bytes + block_alignment - 1) / block_alignment * block_alignment;
    if (used_ + padded > mapped_end_) map(padded);
    const Block block{mapped_.memory + (used_ - mapped_.offset), used_};
    written_ = used_ + bytes - mapped_.offset;
    used_ += padded;
    taken_ += padded;
    return block;
}

void StreamBuffer::map(size_t bytes) {
    gl_.BindBuffer(target_, name_);
    end_mapping();
    const size_t wanted = std::max(bytes, std::min(expected_ - std::min(expected_, taken_), largest_guess));
    if (!fits(bytes)) {
        capacity_ = std::max({capacity_, 3 * wanted, smallest_buffer});
        gl_.BufferData(target_, GLsizeiptr(capacity_), nullptr, GL_STREAM_DRAW);
        used_ = 0;
    }
    const size_t size = std::min(wanted, capacity_ - used_);
    if (gl_.es && staging_.size() < size) staging_.resize(size);
    void* memory = gl_.es
                       ? staging_.data()
                       : gl_.MapBufferRange(target_, GLintptr(used_), GLsizeiptr(size),
                                            GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (!memory) {
        used_ = capacity_;
        throw Failure{HIBANA_ERROR_GRAPHICS, "the driver has no memory for vertices"};
    }
    mapped_ = {static_cast<char*>(memory), used_};
    mapped_end_ = used_ + size;
}

void StreamBuffer::unmap() {
    if (mapped_end_ == 0) return;
    gl_.BindBuffer(target_, name_);
    const size_t end = mapped_end_;
    end_mapping();
    used_ = end;
}

void StreamBuffer::end_mapping() {
    if (std::exchange(mapped_end_, 0) == 0) return;
    if (gl_.es) gl_.BufferSubData(target_, GLintptr(mapped_.offset), GLsizeiptr(written_), mapped_.memory);
    else gl_.UnmapBuffer(target_);
}

} // namespace hibana::render
