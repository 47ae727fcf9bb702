#include "app/cli/parser.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace hibana {
namespace {

void add_option(CLI::App& app, const Option& option) {
    if (option.is_flag) {
        app.add_flag_callback(
            option.names, [&option] { option.take(""); }, option.help);
        return;
    }
    const auto take_all = [&option](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) option.take(value);
        } catch (const UsageError& error) {
            throw UsageError(option.names.substr(option.names.rfind(',') + 1) + ": " + error.what());
        }
        return true;
    };
    CLI::Option* added = app.add_option(option.names, CLI::callback_t(take_all), option.help);
    added->required(option.is_required);
    if (added->nonpositional()) added->type_name(option.value_name);
    if (!option.is_required) added->default_str(option.default_text);
    if (!option.is_repeatable) added->multi_option_policy(CLI::MultiOptionPolicy::Throw);
    else if (added->nonpositional()) added->take_all(); // one value each time, so `--set A=1 FILE` works
    else added->expected(1, -1)->allow_extra_args();
}

} // namespace

bool parse_arguments(const std::string& program, std::string_view summary, const Options& options,
                     std::span<const std::string> arguments) {
    CLI::App app(std::string(summary), program);
    app.set_help_flag("-h,--help", "Show this help");
    app.allow_windows_style_options(false); // /art/fire.json is a path there too
    app.footer(options.footer);
    app.get_formatter()->column_width(34);
    app.get_formatter()->label("REQUIRED", "(required)");
    app.get_formatter()->label("Positionals", "Arguments");
    for (const Option& option : options.all()) add_option(app, option);
    try {
        app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::CallForHelp&) {
        print_output(app.help());
        return false;
    } catch (const CLI::ParseError& error) {
        // A misspelt option also leaves a required one missing, and is the more useful thing to hear of.
        for (const std::string& extra : app.remaining())
            if (extra.starts_with('-') && extra != "--") throw UsageError("there is no option " + extra);
        throw UsageError(error.what());
    }
    return true;
}

} // namespace hibana
