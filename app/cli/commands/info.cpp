#include "app/cli/command.hpp"
#include "app/platform/locations.hpp"
#include "app/preview/gl.hpp"
#include "app/preview/headless_context.hpp"
#include "core/platform/files.hpp"

namespace hibana {
namespace {

// The other lines are still worth having on a machine without OpenGL.
std::string renderer_text() {
    try {
        const HeadlessContext context;
        return gl_description();
    } catch (const std::runtime_error& error) {
        return std::string("none (") + error.what() + ")";
    }
}

class InfoCommand : public Command {
public:
    void declare(Options& options) override {
        options.footer = "The simd line lists what --simd accepts, fastest first.";
    }

    int run() override {
        std::string text = std::string("version: ") + hibana_version() + "\nrenderer: " + renderer_text() + "\nsimd:";
        for (uint32_t i = 0; const char* name = hibana_simd_name(i); ++i) text += std::string(" ") + name;
        const std::filesystem::path presets = shipped_presets_folder();
        print_output(text + "\npresets: " + (presets.empty() ? "not found" : utf8_of(presets)) + "\n");
        return exit_success;
    }
};

const CommandEntry info_entry("info", "Print the version, the OpenGL renderer and the usable instruction sets",
                              make_command<InfoCommand>);

} // namespace
} // namespace hibana
