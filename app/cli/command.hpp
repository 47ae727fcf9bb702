// A command is one file in commands/, with a class like this and one line that registers it:
//
//     const CommandEntry entry("wave", "Export a wave as SVG or CSV", make_command<WaveCommand>);
#pragma once

#include "app/cli/options.hpp"

#include <memory>

namespace hibana {

enum ExitStatus : int { exit_success = 0, exit_bad_input = 1, exit_bad_usage = 2 };

class Command {
public:
    virtual ~Command() = default;

    // Binds options to the command's members.
    virtual void declare(Options& options) = 0;

    // May throw InputError or UsageError, which are printed and become the exit status.
    virtual int run() = 0;
};

template <class T>
std::unique_ptr<Command> make_command() {
    return std::make_unique<T>();
}

struct CommandEntry {
    using Factory = std::unique_ptr<Command> (*)();

    // The entry with an empty name runs when no command is named.
    CommandEntry(std::string_view command_name, std::string_view command_summary, Factory factory);

    std::string_view name;
    std::string_view summary;
    Factory make;
};

// In order of name.
const std::vector<CommandEntry>& all_commands();

// Results go to standard output and messages to standard error. The first throws InputError on a full disk.
void print_output(std::string_view text);
void print_message(std::string_view lines); // ends the last line if need be; silent when empty

} // namespace hibana
