#include "app/preview/gl_objects.hpp"

#include <algorithm>
#include <stdexcept>

namespace hibana {
namespace {

constexpr const char* covering_triangle = R"glsl(
out vec2 uv;
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
)glsl";

void attach(GLuint program, GLenum stage, const char* source) {
    const GLuint shader = glCreateShader(stage);
    const char* parts[] = {glsl_version(), "\nprecision highp float;\nprecision highp int;\n", source};
    glShaderSource(shader, 3, parts, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

} // namespace

GlProgram::GlProgram(const char* fragment) : GlProgram(covering_triangle, fragment) {}

GlProgram::GlProgram(const char* vertex, const char* fragment) : name_(glCreateProgram()) {
    attach(name_, GL_VERTEX_SHADER, vertex);
    attach(name_, GL_FRAGMENT_SHADER, fragment);
    glLinkProgram(name_);
    GLint linked = GL_FALSE;
    glGetProgramiv(name_, GL_LINK_STATUS, &linked);
    if (linked) return;
    char log[1024] = "";
    glGetProgramInfoLog(name_, sizeof log, nullptr, log);
    glDeleteProgram(name_);
    throw std::runtime_error(std::string("the graphics driver refused a shader: ") + log);
}

RenderTarget::~RenderTarget() {
    glDeleteFramebuffers(1, &framebuffer_);
    glDeleteTextures(2, textures_);
}

void RenderTarget::bind(int width, int height) {
    if (!framebuffer_) glGenFramebuffers(1, &framebuffer_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    if (width != width_ || height != height_ || width < 1) allocate(width, height);
    glViewport(0, 0, width, height);
}

void RenderTarget::allocate(int width, int height) {
    const std::string picture = "a picture of " + std::to_string(width) + "x" + std::to_string(height);
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (std::min(width, height) < 1 || std::max(width, height) > largest)
        throw std::runtime_error("cannot draw " + picture + ": each side must be 1 to " + std::to_string(largest));

    width_ = height_ = 0;
    for (int i = 0; i < 2; ++i) {
        if (formats_[i] == GL_NONE) continue;
        const bool is_depth = i == 1;
        if (!textures_[i]) glGenTextures(1, &textures_[i]);
        glBindTexture(GL_TEXTURE_2D, textures_[i]);
        const GLenum type = is_depth ? GL_UNSIGNED_INT : formats_[i] == GL_RGBA16F ? GL_HALF_FLOAT : GL_UNSIGNED_BYTE;
        glTexImage2D(GL_TEXTURE_2D, 0, GLint(formats_[i]), width, height, 0, is_depth ? GL_DEPTH_COMPONENT : GL_RGBA,
                     type, nullptr);
        for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
            glTexParameteri(GL_TEXTURE_2D, filter, is_depth ? GL_NEAREST : GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
        glFramebufferTexture2D(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               textures_[i], 0);
    }
    glBindTexture(GL_TEXTURE_2D, 0);
    const GLenum buffer = color() ? GL_COLOR_ATTACHMENT0 : GL_NONE;
    glDrawBuffers(1, &buffer);
    glReadBuffer(buffer);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE)
        throw std::runtime_error("the graphics driver has no room for " + picture + "; choose a smaller size");
    width_ = width;
    height_ = height;
}

Image RenderTarget::read() const {
    const auto row = std::ptrdiff_t{4} * width_;
    Image image(static_cast<uint32_t>(width_), static_cast<uint32_t>(height_));
    if (image.rgba.empty()) return image;

    const KeepTarget keep;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glReadPixels(0, 0, width_, height_, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    for (auto top = image.rgba.begin(), bottom = image.rgba.end() - row; top < bottom; top += row, bottom -= row)
        std::swap_ranges(top, top + row, bottom);
    return image;
}

KeepTarget::KeepTarget() {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &draw_);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &read_);
    glGetIntegerv(GL_VIEWPORT, viewport_);
}

KeepTarget::~KeepTarget() {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, GLuint(draw_));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, GLuint(read_));
    glViewport(viewport_[0], viewport_[1], viewport_[2], viewport_[3]);
}

} // namespace hibana
