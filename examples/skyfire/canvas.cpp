#include "canvas.hpp"

namespace {

constexpr const char* overlay_fragment = R"glsl(
uniform sampler2D layer;
out vec4 color;
void main() { color = texelFetch(layer, ivec2(gl_FragCoord.xy), 0); })glsl";

} // namespace

Canvas::Canvas() : overlay_(flat_vertex_shader, overlay_fragment) {
    overlay_.set_triangles(whole_window);
    glGenFramebuffers(1, &framebuffer_);
    glGenRenderbuffers(1, &color_);
    glGenRenderbuffers(1, &depth_);
    glGenTextures(1, &layer_);
}

void Canvas::begin(int width, int height) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    const auto resize = [&](GLuint buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, format, width, height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    };
    if (width != width_ || height != height_) {
        resize(color_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
        resize(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
        glBindTexture(GL_TEXTURE_2D, layer_);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        width_ = width;
        height_ = height;
    }
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Canvas::begin_layer() const {
    const float transparent[4] = {};
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, layer_, 0);
    glClearBufferfv(GL_COLOR, 0, transparent);
}

void Canvas::end_layer() const {
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, color_);
    glBindTexture(GL_TEXTURE_2D, layer_);
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    overlay_.draw();
    glDisable(GL_BLEND);
}

void Canvas::show() const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, width_, height_, 0, 0, width_, height_, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}
