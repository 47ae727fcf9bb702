#include "app/export/pack.hpp"
#include "app/cli/command.hpp"
#include "app/cli/export_runner.hpp"

namespace hibana {
namespace {

class PackCommand : public Command {
public:
    void declare(Options& options) override {
        preset_.declare(options);
        options.path("-o,--output", runner_.output, "The packed preset; may be the preset itself").required();
        options.footer = "Example:\n  hibana pack art/fire.json -o game/assets/fire.json";
    }

    int run() override {
        preset_.may_be_replaced = true;
        const Preset preset = preset_.read();
        preset_.build(preset); // for messages with line numbers
        runner_.run(preset_, true, [&](const ExportJob& job) {
            ExportReport outcome = export_pack(preset.desc, runner_.output, job.build);
            if (preset.had_comments) outcome.warnings.emplace_back("the preset's comments are left out");
            return outcome;
        });
        return exit_success;
    }

private:
    PresetArguments preset_;
    ExportRunner runner_;
};

const CommandEntry pack_entry("pack", "Write a preset as one file, with the files that it uses embedded",
                              make_command<PackCommand>);

} // namespace
} // namespace hibana
