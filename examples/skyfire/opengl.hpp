// The little OpenGL that the game needs for itself. On Windows, include a loader of your choice here.
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <glm/vec3.hpp>

#include <span>

// For corners that run from -1 to 1 across the window. It passes on `height`, from 0 to 1.
inline constexpr const char* flat_vertex_shader = R"glsl(
layout(location = 0) in vec3 corner;
out float height;
void main() {
    height = corner.y * 0.5 + 0.5;
    gl_Position = vec4(corner, 1);
})glsl";

inline constexpr glm::vec3 whole_window[] = {{-1, -1, 0}, {3, -1, 0}, {-1, 3, 0}};

// Triangles with the program that draws them. Both last as long as the context does.
class Shape {
public:
    Shape(const char* vertex_shader, const char* fragment_shader); // throws std::runtime_error

    void set_triangles(std::span<const glm::vec3> corners);
    GLint uniform(const char* name) const; // also makes the program current
    void draw() const;

private:
    GLuint program_ = 0;
    GLuint vertex_array_ = 0;
    GLuint buffer_ = 0;
    GLsizei count_ = 0;
};
