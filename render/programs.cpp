#include "render/programs.hpp"

#include "render/host_state.hpp"

#include <cstring>
#include <utility>

namespace hibana::render {
namespace {

constexpr const char* sampler_names[unit_count] = {"color_map",    "erosion_map", "second_map",
                                                   "gradient_map", "scene_depth", "scene_color"};

} // namespace

Programs::~Programs() {
    for (const Program& program : programs_) gl_.DeleteProgram(program.name);
}

Program& Programs::get(const ShaderVariant& variant) {
    for (Program& program : programs_)
        if (program.variant == variant) return program;
    const GLuint name = link(variant);
    return programs_.emplace_back(Program{variant, name, gl_.GetUniformLocation(name, "frame_uniforms"),
                                          gl_.GetUniformLocation(name, "batch_uniforms")});
}

void Programs::begin(const FrameUniforms& frame) {
    frame_ = frame;
    current_ = nullptr;
    ++draw_;
}

bool Programs::use(Program& program, const BatchUniforms& batch) {
    const bool changes = std::exchange(current_, &program) != &program;
    if (changes) gl_.UseProgram(program.name);
    for (GLuint unit = 0; program.draw == 0 && unit < unit_count; ++unit)
        gl_.Uniform1i(gl_.GetUniformLocation(program.name, sampler_names[unit]), GLint(unit));
    if (std::exchange(program.draw, draw_) != draw_)
        gl_.Uniform4fv(program.frame_location, sizeof frame_ / sizeof(glm::vec4),
                       reinterpret_cast<const float*>(&frame_));

    // Plain batches differ only in the first few vectors. A new program's uniforms are zero, as its copy of them is.
    const auto* wanted = reinterpret_cast<const char*>(&batch);
    const auto* held = reinterpret_cast<const char*>(&program.batch);
    size_t size = sizeof batch;
    while (size > 0 &&
           std::memcmp(wanted + size - sizeof(glm::vec4), held + size - sizeof(glm::vec4), sizeof(glm::vec4)) == 0)
        size -= sizeof(glm::vec4);
    if (size > 0) {
        gl_.Uniform4fv(program.batch_location, GLsizei(size / sizeof(glm::vec4)),
                       reinterpret_cast<const float*>(wanted));
        program.batch = batch;
    }
    return changes;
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
    const Dialect dialect = gl_.es ? Dialect::es : Dialect::desktop;
    attach(GL_VERTEX_SHADER, vertex_source(variant, dialect));
    attach(GL_FRAGMENT_SHADER, fragment_source(variant, dialect));
    gl_.LinkProgram(program);

    GLint linked = GL_FALSE;
    gl_.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    append_log(gl_.GetProgramInfoLog, program);
    gl_.DeleteProgram(program);
    throw Failure{HIBANA_ERROR_GRAPHICS, "the driver refused a shader: " + log};
}

} // namespace hibana::render
