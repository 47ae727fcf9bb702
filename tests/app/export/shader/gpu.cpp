#include "tests/app/export/shader/gpu.hpp"

#include "app/preview/gl_objects.hpp"
#include "app/preview/headless_context.hpp"

#include <cstdlib>
#include <stdexcept>

namespace hibana::testing {
namespace {

constexpr const char* covering_triangle =
    "void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }";

// Warnings count as failures too: a user's build would show them.
void attach(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    char log[2048] = "";
    glGetShaderInfoLog(shader, sizeof log, nullptr, log);
    if (*log) throw std::runtime_error(log + source);
    glAttachShader(program, shader);
}

// GlProgram would choose the version itself. Desktop drivers compile ES through ARB_ES3_compatibility.
void use_program(ShaderDialect dialect, const std::string& fragment) {
    const std::string version = dialect == ShaderDialect::es300 ? "#version 300 es\n" : "#version 330 core\n";
    const GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, version + covering_triangle);
    attach(program, GL_FRAGMENT_SHADER, version + fragment);
    glLinkProgram(program);
    glUseProgram(program);
}

} // namespace

std::vector<glm::vec4> run_on_gpu(ShaderDialect dialect, const std::string& source, const std::string& expression,
                                  const std::vector<glm::vec4>& inputs, const Pixels* image) {
    setenv("GALLIVM_PERF", "nopt", 0); // Mesa's software renderer would spend most of the time optimising
    const HeadlessContext context;     // takes its objects with it
    use_program(dialect, source +
                             "uniform highp sampler2D inputs;\n"
                             "out highp vec4 result;\n"
                             "void main() {\n"
                             "    highp vec4 at = texelFetch(inputs, ivec2(gl_FragCoord.xy), 0);\n"
                             "    result = " +
                             expression + ";\n}\n");

    const auto width = static_cast<int>(inputs.size());
    RenderTarget target(GL_RGBA32F, GL_NONE);
    target.bind(width, 1);
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, width, 1, 0, GL_RGBA, GL_FLOAT, inputs.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    if (image) {
        GLint program = 0;
        glGetIntegerv(GL_CURRENT_PROGRAM, &program);
        glUniform1i(glGetUniformLocation(static_cast<GLuint>(program), "f_n0_image"), 1);
        glActiveTexture(GL_TEXTURE1);
        glGenTextures(1, &texture);
        glBindTexture(GL_TEXTURE_2D, texture);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, static_cast<int>(image->width), static_cast<int>(image->height), 0,
                     GL_RGBA, GL_UNSIGNED_BYTE, image->rgba.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    }
    GLuint no_vertices = 0;
    glGenVertexArrays(1, &no_vertices);
    glBindVertexArray(no_vertices);
    cover_viewport();

    std::vector<glm::vec4> results(inputs.size());
    glReadPixels(0, 0, width, 1, GL_RGBA, GL_FLOAT, results.data());
    if (const GLenum error = glGetError()) throw std::runtime_error("OpenGL error " + std::to_string(error));
    return results;
}

} // namespace hibana::testing
