#include "render/call_queue.hpp"

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

namespace hibana::render {
namespace {

FrameUniforms uniforms_of(const Frame& frame) {
    const View& view = frame.view;
    const hibana_gl_options& options = frame.options;
    const auto [x, y, width, height] = frame.viewport;
    FrameUniforms uniforms{.view_projection_column = view.view_projection,
                           .camera_right = view.right,
                           .pixels_per_unit = view.pixels_per_unit,
                           .camera_up = view.up,
                           .light_count = float(options.light_count),
                           .camera_back = {view.back, 0},
                           .camera_position = view.position,
                           .linear_output = options.linear ? 1.0f : 0.0f,
                           .eye = view.eye,
                           .depth_terms = view.depth_terms,
                           .viewport_box = glm::vec4(x, y, x + width, y + height),
                           .ambient_light = {options.ambient[0], options.ambient[1], options.ambient[2], 0},
                           .fog_color = {options.fog_color[0], options.fog_color[1], options.fog_color[2]},
                           .fog_kind = float(options.fog),
                           .fog_start = options.fog_start,
                           .fog_rate = options.fog == HIBANA_GL_FOG_LINEAR ? 1 / (options.fog_end - options.fog_start)
                                                                           : options.fog_density,
                           .fog_radial = options.fog_radial ? 1.0f : 0.0f};
    for (uint32_t i = 0; i < options.light_count; ++i) {
        const hibana_gl_light& light = options.lights[i];
        const bool distant = light.position[3] == 0;
        uniforms.light_position[i] = {light.position[0], light.position[1], light.position[2], distant ? 0 : 1};
        uniforms.light_color[i] = {light.color[0], light.color[1], light.color[2],
                                   !distant && light.range > 0 ? 1 / (light.range * light.range) : 0};
    }
    return uniforms;
}

} // namespace

CallQueue::CallQueue(const Gl& gl, Programs& programs)
    : gl_(gl), programs_(programs), vertices_(gl, GL_ARRAY_BUFFER), indices_(gl, GL_ELEMENT_ARRAY_BUFFER) {
    gl.GenVertexArrays(1, &vertex_array_);
}

void CallQueue::begin(const Frame& frame, DrawState& host, hibana_gl_stats& stats) {
    frame_ = &frame;
    host_ = &host;
    stats_ = &stats;
    state_.reset();
    copied_for_ = nullptr;
    reverses_winding_ = frame.view.reverses_winding(frame.options.reversed_depth != 0);
    if (frame.options.linear && !frame.options.overdraw && !gl_.es) gl_.Enable(GL_FRAMEBUFFER_SRGB);
    programs_.begin(uniforms_of(frame));
    vertices_.begin_draw();
    indices_.begin_draw();
    bind_vertex_array();
}

CallQueue::Space CallQueue::reserve(size_t vertex_bytes, size_t index_bytes) {
    if (!vertices_.fits(vertex_bytes) || !indices_.fits(index_bytes)) flush();
    first_attribute_ = attributes_.size();
    stats_->vertex_bytes += vertex_bytes + index_bytes;
    return {vertices_.take(vertex_bytes), index_bytes > 0 ? indices_.take(index_bytes) : StreamBuffer::Block{}};
}

void CallQueue::add(const DrawCall& call) {
    ShaderVariant variant = call.shading->variant;
    variant.source = call.source;
    calls_.push_back({call, &programs_.get(variant), first_attribute_, attributes_.size()});
}

void CallQueue::flush() {
    vertices_.unmap();
    indices_.unmap();
    array_buffer_ = 0;
    group_commuting_calls();
    for (const Queued& queued : calls_) {
        set_state(queued);
        set_attributes(queued);
        draw(queued.call);
    }
    calls_.clear();
    attributes_.clear();
}

void CallQueue::group_commuting_calls() {
    const auto commutes = [](const Queued& queued) { return queued.call.shading->commutes; };
    const auto key = [](const Queued& queued) {
        return std::tuple(queued.program->name, queued.call.shading->textures[color_unit].texture,
                          queued.first_attribute);
    };
    for (auto end = calls_.begin(); end != calls_.end();) {
        const auto first = std::find_if(end, calls_.end(), commutes);
        end = std::find_if_not(first, calls_.end(), commutes);
        std::sort(first, end, [&](const Queued& a, const Queued& b) { return key(a) < key(b); });
    }
}

void CallQueue::set_state(const Queued& queued) {
    const Shading& shading = *queued.call.shading;
    stats_->program_binds += programs_.use(*queued.program, shading.uniforms);
    for (GLuint unit = 0; unit < unit_count; ++unit)
        if (shading.textures[unit].texture)
            stats_->texture_binds += host_->textures().bind(TextureUnit{unit}, shading.textures[unit]);
    if (shading.variant.haze && frame_->options.copy_scene_color && std::exchange(copied_for_, &shading) != &shading)
        host_->textures().copy_framebuffer(scene_color_unit, frame_->viewport);

    FixedState state = shading.state;
    state.clockwise = queued.call.mirrored != reverses_winding_;
    change_state(gl_, state_ ? &*state_ : nullptr, state, frame_->options.reversed_depth != 0);
    state_ = state;
}

void CallQueue::set_attributes(const Queued& queued) {
    uint32_t wanted = 0;
    for (size_t i = queued.first_attribute; i < queued.end_attribute; ++i) {
        const Attribute& attribute = attributes_[i];
        const GLuint buffer = attribute.buffer ? attribute.buffer : vertices_.name();
        if (std::exchange(array_buffer_, buffer) != buffer) gl_.BindBuffer(GL_ARRAY_BUFFER, buffer);
        gl_.VertexAttribPointer(attribute.location, attribute.components, attribute.type, attribute.type != GL_FLOAT,
                                attribute.stride, reinterpret_cast<const void*>(attribute.offset));
        const uint32_t bit = 1u << attribute.location;
        wanted |= bit;
        if (attribute.instanced == ((instanced_ & bit) != 0)) continue;
        gl_.VertexAttribDivisor(attribute.location, attribute.instanced);
        instanced_ ^= bit;
    }
    for (uint32_t changed = wanted ^ std::exchange(enabled_, wanted); changed != 0; changed &= changed - 1) {
        const auto location = GLuint(std::countr_zero(changed));
        (wanted >> location & 1 ? gl_.EnableVertexAttribArray : gl_.DisableVertexAttribArray)(location);
    }
}

void CallQueue::draw(const DrawCall& call) {
    ++stats_->draw_calls;
    const auto count = GLsizei(call.count);
    if (call.source == Source::point) {
        gl_.DrawArrays(GL_POINTS, 0, count);
        stats_->points += call.count;
    } else if (call.source == Source::mesh) {
        gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, call.mesh.indices);
        gl_.DrawElementsInstanced(GL_TRIANGLES, GLsizei(call.mesh.index_count), GL_UNSIGNED_INT, nullptr, count);
        stats_->triangles += uint64_t{call.count} * (call.mesh.index_count / 3);
    } else if (call.source == Source::triangles) {
        gl_.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.name());
        gl_.DrawElements(GL_TRIANGLES, count, GL_UNSIGNED_INT, reinterpret_cast<const void*>(call.index_offset));
        stats_->triangles += call.count / 3;
    } else {
        gl_.DrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
        stats_->quads += call.count;
    }
}

} // namespace hibana::render
