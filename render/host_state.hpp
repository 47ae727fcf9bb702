// Scopes that put OpenGL into the state the renderer expects, and hand it back as the host had it.
#pragma once

#include "render/gl.hpp"

#include <array>

namespace hibana::render {

enum TextureUnit : GLuint { color_unit, erosion_unit, scene_depth_unit, unit_count };

// Texture bindings and pixel unpacking: all that uploading touches.
class TextureState {
public:
    explicit TextureState(const Gl& gl);
    ~TextureState();
    TextureState(const TextureState&) = delete;
    TextureState& operator=(const TextureState&) = delete;

private:
    const Gl& gl_;
    GLint active_unit_;
    GLint unpack_buffer_;
    std::array<GLint, unit_count> textures_{};
    std::array<GLint, unit_count> samplers_{};
    std::array<GLint, 4> unpacking_{};
};

// Everything else that drawing touches, or that would change its result.
class DrawState {
public:
    explicit DrawState(const Gl& gl);
    ~DrawState();
    DrawState(const DrawState&) = delete;
    DrawState& operator=(const DrawState&) = delete;

private:
    void save();
    void overrule();

    const Gl& gl_;
    TextureState textures_;
    GLint program_ = 0;
    GLint vertex_array_ = 0;
    GLint array_buffer_ = 0;
    uint32_t switches_ = 0; // a bit for each row of the table of switches
    GLboolean blend_ = GL_FALSE;
    std::array<GLint, 6> blending_{};
    std::array<GLboolean, 4> color_mask_{};
    GLint depth_mask_ = 0;
    GLint depth_function_ = 0;
    GLint point_origin_ = 0;
    std::array<GLint, 2> polygon_mode_{};
    std::array<GLfloat, 2> polygon_offset_{};
};

inline void set_enabled(const Gl& gl, GLenum name, bool on) { (on ? gl.Enable : gl.Disable)(name); }

} // namespace hibana::render
