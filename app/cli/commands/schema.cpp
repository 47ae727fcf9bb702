#include "app/cli/command.hpp"
#include "core/preset/preset.hpp"

namespace hibana {
namespace {

class SchemaCommand : public Command {
public:
    void declare(Options& options) override { options.footer = "Example:\n  hibana schema > preset.schema.json"; }

    int run() override {
        print_output(preset_schema());
        return exit_success;
    }
};

const CommandEntry schema_entry("schema", "Print the JSON Schema of presets, for text editors",
                                make_command<SchemaCommand>);

} // namespace
} // namespace hibana
