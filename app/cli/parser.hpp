#pragma once

#include "app/cli/command.hpp"

#include <span>

namespace hibana {

// Hands the arguments to the options that they name, or throws UsageError. Returns false after
// answering --help, when there is nothing left to do.
bool parse_arguments(const std::string& program, std::string_view summary, const Options& options,
                     std::span<const std::string> arguments);

} // namespace hibana
