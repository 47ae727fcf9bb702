#include "app/cli/command.hpp"
#include "app/cli/preset_arguments.hpp"
#include "app/common/error.hpp"
#include "app/common/output_file.hpp"
#include "core/platform/files.hpp"

namespace hibana {
namespace {

class FormatCommand : public Command {
public:
    void declare(Options& options) override {
        preset_.declare(options);
        options.path("-o,--output", output_, "Write here in place of printing; may be the preset itself");
        options.flag("--check", check_, "Print nothing, and fail unless the file is already canonical");
        options.footer = "Example:\n  hibana format fire.json --set emitters.flame.rate=300 -o fire.json";
    }

    int run() override {
        if (check_ && !output_.empty()) throw UsageError("--check writes nothing, so it cannot go with --output");
        preset_.may_be_replaced = true;
        const Preset preset = preset_.read();
        const std::string text = write_preset(preset.desc);
        const std::string name = utf8_of(preset_.file);
        if (check_) {
            if (read_file(preset_.file, Limits().preset_bytes).bytes == text) return exit_success;
            throw InputError(name + ": is not canonical; \"hibana format FILE -o FILE\" rewrites it");
        }
        if (preset.had_comments) print_message(name + ": warning: the canonical form leaves out the file's comments");
        if (output_.empty()) print_output(text);
        else write_file(output_, text);
        return exit_success;
    }

private:
    PresetArguments preset_;
    std::filesystem::path output_;
    bool check_ = false;
};

const CommandEntry format_entry("format", "Print a preset as canonical JSON", make_command<FormatCommand>);

} // namespace
} // namespace hibana
