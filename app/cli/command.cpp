#include "app/cli/command.hpp"

#include "app/common/error.hpp"
#include "app/platform/process.hpp"

#include <algorithm>
#include <cerrno>

namespace hibana {
namespace {

std::vector<CommandEntry>& registry() {
    static std::vector<CommandEntry> entries;
    return entries;
}

} // namespace

CommandEntry::CommandEntry(std::string_view command_name, std::string_view command_summary, Factory factory)
    : name(command_name), summary(command_summary), make(factory) {
    registry().insert(std::ranges::upper_bound(registry(), name, {}, &CommandEntry::name), *this);
}

const std::vector<CommandEntry>& all_commands() { return registry(); }

void print_output(std::string_view text) {
    if (!write_standard(Stream::output, text))
        throw InputError("standard output cannot be written: " + std::generic_category().message(errno));
}

void print_message(std::string_view lines) {
    if (lines.empty()) return;
    write_standard(Stream::errors, lines);
    if (!lines.ends_with('\n')) write_standard(Stream::errors, "\n");
}

} // namespace hibana
