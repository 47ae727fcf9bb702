// What stands behind the particles: the ground, and the editor's lines.
#pragma once

#include "app/preview/gl_objects.hpp"
#include "app/preview/scene_renderer.hpp"

namespace hibana {

class Stage {
public:
    Stage();
    ~Stage();
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    // Always writes depth; colour only if it is `visible`. From below there is no ground.
    void draw_ground(const PreviewDesc& preview, const glm::mat4& view_projection, bool visible) const;
    void draw_lines(std::span<const SceneLine> lines, const glm::mat4& view_projection) const;

private:
    GlProgram ground_;
    GlProgram lines_;
    GLuint line_array_ = 0;
    GLuint line_buffer_ = 0;
};

} // namespace hibana
