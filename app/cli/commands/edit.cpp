// What runs when no command is named.
#include "app/cli/command.hpp"
#include "app/cli/preset_arguments.hpp"
#include "app/document/asset_paths.hpp"
#include "app/editor/shell/editor.hpp"
#include "app/platform/process.hpp"

#include <fmt/core.h>

namespace hibana {
namespace {

class EditCommand : public Command {
public:
    void declare(Options& options) override {
        preset_.declare_file(options).help = "A preset to open, or another tool's effect to import";
        options.path("--screenshot", screenshot_, "Save the window once the effect is showing, and exit")
            .shown_as("OUT.png");
        preset_.declare_overrides(options);
        preset_.declare_speed(options);
        options.flag("--version", version_, "Print the version");

        options.footer = "Commands, none of which needs a display:\n";
        for (const CommandEntry& entry : all_commands())
            if (!entry.name.empty()) options.footer += fmt::format("  {:<10}{}\n", entry.name, entry.summary);
        options.footer += "\nRun \"hibana COMMAND --help\" for a command's options.";
    }

    int run() override {
        if (version_) {
            print_output(fmt::format("hibana {}\n", hibana_version()));
            return exit_success;
        }
        ProtectedInputs inputs;
        if (!screenshot_.empty()) {
            inputs.add(preset_.file, "the preset");
            protect_assets(inputs, read_preset_file(preset_.file, {preset_.overrides}).desc,
                           preset_.file.parent_path());
        }
        try {
            return run_editor({preset_.file, screenshot_, preset_.overrides, preset_.simd, preset_.threads});
        } catch (const std::exception& error) {
            if (screenshot_.empty()) alert_without_terminal(error.what());
            throw;
        }
    }

private:
    PresetArguments preset_;
    std::filesystem::path screenshot_;
    bool version_ = false;
};

const CommandEntry edit_entry("", "Hibana makes noise and particle effects. Without a command, it opens the editor.",
                              make_command<EditCommand>);

} // namespace
} // namespace hibana
