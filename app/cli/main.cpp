#include "app/cli/parser.hpp"
#include "app/common/error.hpp"
#include "app/common/output_file.hpp"
#include "app/platform/process.hpp"
#include "core/platform/files.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hibana {
namespace {

const CommandEntry* find_command(std::string_view name) {
    const auto found = std::ranges::find(all_commands(), name, &CommandEntry::name);
    return found == all_commands().end() ? nullptr : &*found;
}

// A bare word that names no file was meant as a command, not as a preset to open.
void refuse_mistyped_command(const std::string& word) {
    std::error_code ignored;
    if (word.starts_with('-') || word.find_first_of("./") != word.npos ||
        std::filesystem::exists(path_from_utf8(word), ignored))
        return;
    std::string message = fmt::format("\"{}\" is neither a command nor a file", word);
    for (const CommandEntry& entry : all_commands())
        if (!entry.name.empty() && edit_distance(word, entry.name) <= 2)
            throw UsageError(fmt::format("{}; did you mean \"{}\"?", message, entry.name));
    throw UsageError(message);
}

// Turns the other usual ways to ask for help or the version into ours.
void translate_synonyms(std::vector<std::string>& arguments) {
    if (arguments.empty()) return;
    if (arguments.front() == "help") {
        arguments.erase(arguments.begin());
        arguments.emplace_back("--help");
    } else if (arguments.front() == "version") {
        arguments.front() = "--version";
    }
}

int run(std::vector<std::string> arguments) {
    std::string program = "hibana";
    try {
        translate_synonyms(arguments);
        const CommandEntry* entry = arguments.empty() ? nullptr : find_command(arguments.front());
        if (entry && !entry->name.empty()) {
            program += " " + arguments.front();
            arguments.erase(arguments.begin());
        } else {
            if (!arguments.empty()) refuse_mistyped_command(arguments.front());
            entry = find_command("");
        }
        const std::unique_ptr<Command> command = entry->make();
        Options options;
        command->declare(options);
        return parse_arguments(program, entry->summary, options, arguments) ? command->run() : exit_success;
    } catch (const UsageError& error) {
        print_message(fmt::format("{0}: {1}\nRun \"{0} --help\" to see what it takes.", program, error.what()));
        return exit_bad_usage;
    } catch (const InputError& error) {
        print_message(error.what());
    } catch (const std::bad_alloc&) {
        print_message(program + ": there is not enough memory for this");
    } catch (const std::exception& error) {
        print_message(program + ": " + error.what());
    }
    return exit_bad_input;
}

} // namespace
} // namespace hibana

int main(int argc, char** argv) {
    hibana::remove_unfinished_files_on_interrupt();
    return hibana::run(hibana::begin_process(argc, argv));
}
