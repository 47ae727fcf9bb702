#include "app/cli/command.hpp"
#include "app/cli/export_runner.hpp"
#include "app/export/noise/wave_export.hpp"

namespace hibana {
namespace {

class WaveCommand : public Command {
public:
    void declare(Options& options) override {
        preset_.declare(options);
        options.text("--wave", wave_, "The wave to export; the first by default").shown_as("NAME");
        options.path("-o,--output", runner_.output, "An .svg file, or a .csv with the header x,value").required();
        options.footer =
            "Example:\n  hibana wave torch.json --wave flicker --set waves.flicker.samples=200 -o flicker.svg";
    }

    int run() override {
        const Preset preset = preset_.read();
        runner_.run(preset_, false, [&](const ExportJob&) {
            return export_wave(part_named(preset.desc.waves, wave_, "wave"), runner_.output);
        });
        return exit_success;
    }

private:
    PresetArguments preset_;
    ExportRunner runner_;
    std::string wave_;
};

const CommandEntry wave_entry("wave", "Export a wave as SVG or CSV", make_command<WaveCommand>);

} // namespace
} // namespace hibana
