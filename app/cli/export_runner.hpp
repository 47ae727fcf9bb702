// What the exporting commands share: the output option, a progress line, and printing the outcome.
#pragma once

#include "app/cli/preset_arguments.hpp"
#include "app/export/common/export.hpp"

namespace hibana {

class ExportRunner {
public:
    std::filesystem::path output;

    // -o and --progress.
    void declare(Options& options, std::string output_help);

    // Prints the warnings, and the summary too if `summarize`. BadSettings becomes a UsageError.
    void run(PresetArguments& preset, bool summarize, const std::function<ExportReport(const ExportJob&)>& work) const;

private:
    bool progress_ = false;
};

} // namespace hibana
