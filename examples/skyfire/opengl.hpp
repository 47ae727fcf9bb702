// The little OpenGL that the game needs for itself. On Windows, include a loader of your choice here.
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

#include <glm/vec3.hpp>

#include <span>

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

// The picture is drawn here and then copied to the window, as in any game that goes on to add post-effects.
class Canvas {
public:
    Canvas();

    void begin(int width, int height); // binds and clears
    void show() const;

private:
    GLuint framebuffer_ = 0;
    GLuint color_ = 0;
    GLuint depth_ = 0;
    int width_ = 0;
    int height_ = 0;
};
