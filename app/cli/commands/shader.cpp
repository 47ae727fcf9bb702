#include "app/export/shader/shader.hpp"
#include "app/cli/command.hpp"
#include "app/cli/preset_arguments.hpp"
#include "app/common/output_file.hpp"
#include "app/export/common/export.hpp"

namespace hibana {
namespace {

class ShaderCommand : public Command {
public:
    void declare(Options& options) override {
        preset_.declare_file(options).required();
        options.path("-o,--output", output_, "Write here in place of printing");
        options.text("--field", field_, "The field to export; the first by default").shown_as("NAME");
        options.choice("--dialect", dialect_, {{"glsl330", ShaderDialect::glsl330}, {"es300", ShaderDialect::es300}},
                       "GLSL 3.30, or GLSL ES 3.00 for WebGL 2 and phones");
        options.custom("--function", "NAME", "The function's name; hibana_ and the field's name by default",
                       [this](const std::string& name) { name_function(name); });
        preset_.declare_overrides(options);
        options.footer = "Examples:\n"
                         "  hibana shader clouds.json -o clouds.glsl\n"
                         "  hibana shader fire.json --field swirl --dialect es300 --function swirl";
    }

    int run() override {
        const Preset preset = preset_.read();
        const std::string text =
            field_shader(part_named(preset.desc.fields, field_, "field"), preset.desc.fields, dialect_, function_);
        if (output_.empty()) print_output(text);
        else write_file(output_, text);
        return exit_success;
    }

private:
    void name_function(const std::string& name) {
        if (const std::string problem = shader_name_problem(name); !problem.empty()) throw UsageError(problem);
        function_ = name;
    }

    PresetArguments preset_;
    std::filesystem::path output_;
    std::string field_;
    std::string function_;
    ShaderDialect dialect_ = ShaderDialect::glsl330;
};

const CommandEntry shader_entry("shader", "Export a noise field as a GLSL function", make_command<ShaderCommand>);

} // namespace
} // namespace hibana
