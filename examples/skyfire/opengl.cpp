#include "opengl.hpp"

#include <stdexcept>

namespace {

void attach(GLuint program, GLenum stage, const char* source) {
    const char* parts[] = {"#version 330 core\n", source};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 2, parts, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

} // namespace

Shape::Shape(const char* vertex_shader, const char* fragment_shader) : program_(glCreateProgram()) {
    attach(program_, GL_VERTEX_SHADER, vertex_shader);
    attach(program_, GL_FRAGMENT_SHADER, fragment_shader);
    glLinkProgram(program_);
    GLint linked = 0;
    glGetProgramiv(program_, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[1024] = "";
        glGetProgramInfoLog(program_, sizeof log, nullptr, log);
        throw std::runtime_error(log);
    }
    glGenVertexArrays(1, &vertex_array_);
    glGenBuffers(1, &buffer_);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(0);
}

void Shape::set_triangles(std::span<const glm::vec3> corners) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(corners.size_bytes()), corners.data(), GL_DYNAMIC_DRAW);
    count_ = static_cast<GLsizei>(corners.size());
}

GLint Shape::uniform(const char* name) const {
    glUseProgram(program_);
    return glGetUniformLocation(program_, name);
}

void Shape::draw() const {
    glUseProgram(program_);
    glBindVertexArray(vertex_array_);
    glDrawArrays(GL_TRIANGLES, 0, count_);
}
