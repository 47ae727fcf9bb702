#include "render/programs.hpp"

#include "render/host_state.hpp"

namespace hibana::render {

Programs::~Programs() {
    for (const Program& program : programs_) gl_.DeleteProgram(program.name);
}

const Program& Programs::use(const ShaderVariant& variant) {
    for (const Program& program : programs_) {
        if (program.variant != variant) continue;
        gl_.UseProgram(program.name);
        return program;
    }

    Program& program = programs_.emplace_back(Program{variant, link(variant)});
#define HIBANA_LOCATE_UNIFORM(uniform) program.uniform = gl_.GetUniformLocation(program.name, #uniform);
    HIBANA_UNIFORMS(HIBANA_LOCATE_UNIFORM)
    gl_.UseProgram(program.name);
    gl_.Uniform1i(gl_.GetUniformLocation(program.name, "color_map"), color_unit);
    gl_.Uniform1i(gl_.GetUniformLocation(program.name, "erosion_map"), erosion_unit);
    gl_.Uniform1i(gl_.GetUniformLocation(program.name, "scene_depth"), scene_depth_unit);
    return program;
}

GLuint Programs::link(const ShaderVariant& variant) const {
    const GLuint program = gl_.CreateProgram();
    std::string log;
    const auto append_log = [&](PFNGLGETSHADERINFOLOGPROC read, GLuint object) {
        char text[2048] = "";
        read(object, sizeof text, nullptr, text);
        log += text;
    };
    const auto attach = [&](GLenum stage, const std::string& source) {
        const GLuint shader = gl_.CreateShader(stage);
        const char* text = source.c_str();
        gl_.ShaderSource(shader, 1, &text, nullptr);
        gl_.CompileShader(shader);
        append_log(gl_.GetShaderInfoLog, shader);
        gl_.AttachShader(program, shader);
        gl_.DeleteShader(shader);
    };
    attach(GL_VERTEX_SHADER, vertex_source(variant));
    attach(GL_FRAGMENT_SHADER, fragment_source(variant));
    gl_.LinkProgram(program);

    GLint linked = GL_FALSE;
    gl_.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    append_log(gl_.GetProgramInfoLog, program);
    gl_.DeleteProgram(program);
    throw Failure{HIBANA_ERROR_GRAPHICS, "the driver refused a shader: " + log};
}

} // namespace hibana::render
