#include "app/cli/command.hpp"

#include "app/common/error.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>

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
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
        throw InputError("standard output cannot be written: " + std::generic_category().message(errno));
}

void print_message(std::string_view lines) {
    if (lines.empty()) return;
    std::fwrite(lines.data(), 1, lines.size(), stderr);
    if (!lines.ends_with('\n')) std::fputc('\n', stderr);
}

} // namespace hibana
