// Shader programs, each compiled when it is first needed.
#pragma once

#include "render/gl.hpp"
#include "render/shaders.hpp"

#include <vector>

namespace hibana::render {

// clang-format off
#define HIBANA_UNIFORMS(X) \
    X(view_projection) X(camera_right) X(camera_up) X(camera_back) X(eye) X(pixels_per_unit) X(pixel_scale) \
    X(blend) X(grid) X(cell_levels) X(present) X(erosion_softness) X(soft_distance) X(depth_terms)
// clang-format on

struct Program {
    ShaderVariant variant;
    GLuint name = 0;
#define HIBANA_UNIFORM_LOCATION(uniform) GLint uniform = -1;
    HIBANA_UNIFORMS(HIBANA_UNIFORM_LOCATION)
};

class Programs {
public:
    explicit Programs(const Gl& gl) : gl_(gl) {}
    ~Programs();
    Programs(const Programs&) = delete;
    Programs& operator=(const Programs&) = delete;

    // Makes it the current program. The result is valid until the next call. Throws Failure.
    const Program& use(const ShaderVariant& variant);

private:
    GLuint link(const ShaderVariant& variant) const;

    const Gl& gl_;
    std::vector<Program> programs_;
};

} // namespace hibana::render
