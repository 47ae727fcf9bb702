#include "app/cli/command.hpp"
#include "app/cli/export_runner.hpp"
#include "app/export/saved_export.hpp"

namespace hibana {
namespace {

class ExportCommand : public Command {
public:
    void declare(Options& options) override {
        preset_.declare_file(options).required();
        runner_.declare(options, "The file to write; its extension must suit the saved settings");
        preset_.declare_overrides(options);
        preset_.declare_speed(options);
        options.footer = "Examples:\n"
                         "  hibana export fire.json -o fire_sheet.png\n"
                         "  hibana export fire.json --set export.kind=noise -o fire_noise.png";
    }

    int run() override {
        const Preset preset = preset_.read();
        const ExportRequest request = saved_request(preset.desc);
        runner_.run(preset_, true, [&](const ExportJob& job) { return run_export(request, runner_.output, job); });
        return exit_success;
    }

private:
    PresetArguments preset_;
    ExportRunner runner_;
};

const CommandEntry export_entry("export", "Export with the settings that the editor saved in the preset",
                                make_command<ExportCommand>);

} // namespace
} // namespace hibana
