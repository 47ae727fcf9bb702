// Scopes that put OpenGL into the state the renderer expects, and hand it back as the host had it.
#pragma once

#include "render/gl.hpp"

#include <array>
#include <optional>

namespace hibana::render {

enum TextureUnit : GLuint {
    color_unit,
    erosion_unit,
    second_unit,
    gradient_unit,
    scene_depth_unit,
    scene_color_unit,
    unit_count
};

struct TextureBinding {
    GLuint texture = 0;
    GLuint sampler = 0;

    bool operator==(const TextureBinding&) const = default;
};

// Texture bindings and pixel unpacking: all that uploading touches. A unit is saved when it is first used.
class TextureState {
public:
    explicit TextureState(const Gl& gl);
    ~TextureState();
    TextureState(const TextureState&) = delete;
    TextureState& operator=(const TextureState&) = delete;

    // Makes the unit active, for code that binds textures to it directly.
    void lend(TextureUnit unit);

    // Returns whether that changed the texture.
    bool bind(TextureUnit unit, const TextureBinding& binding);

    // Copies a rectangle of the framebuffer that is drawn to into the same place of the unit's texture.
    void copy_framebuffer(TextureUnit unit, const GLint (&rectangle)[4]);

private:
    struct Unit {
        std::optional<TextureBinding> hosts;
        std::optional<TextureBinding> bound; // empty when not known
    };

    void activate(TextureUnit unit);

    const Gl& gl_;
    GLint hosts_unit_;
    TextureUnit active_ = unit_count;
    GLint unpack_buffer_;
    std::array<Unit, unit_count> units_;
    std::array<GLint, 4> unpacking_{};
};

// Everything else that drawing touches, or that would change its result.
class DrawState {
public:
    explicit DrawState(const Gl& gl);
    ~DrawState();
    DrawState(const DrawState&) = delete;
    DrawState& operator=(const DrawState&) = delete;

    TextureState& textures() { return textures_; }

private:
    void save();
    void overrule();
    void set_output(bool blend, const std::array<GLboolean, 4>& mask) const;

    const Gl& gl_;
    TextureState textures_;
    GLint program_ = 0;
    GLint vertex_array_ = 0;
    GLint array_buffer_ = 0;
    uint32_t switches_ = 0; // a bit for each row of the table of switches
    GLboolean blend_ = GL_FALSE;
    std::array<GLint, 6> blending_{GL_ONE, GL_ZERO, GL_ONE, GL_ZERO, GL_FUNC_ADD, GL_FUNC_ADD};
    std::array<GLboolean, 4> color_mask_{GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE};
    GLint depth_mask_ = GL_TRUE;
    GLint depth_function_ = GL_LESS;
    GLint cull_mode_ = GL_BACK;
    GLint front_face_ = GL_CCW;
    GLint point_origin_ = 0;
    std::array<GLint, 2> polygon_mode_{};
    std::array<GLfloat, 2> polygon_offset_{};
};

inline void set_enabled(const Gl& gl, GLenum name, bool on) { (on ? gl.Enable : gl.Disable)(name); }

} // namespace hibana::render
