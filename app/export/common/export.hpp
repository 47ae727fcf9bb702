// What all exports share. The commands and the Export dialog differ only in how they fill these.
#pragma once

#include "app/common/error.hpp"
#include "app/common/progress.hpp"
#include "app/common/thread_pool.hpp"
#include "core/api/effect_builder.hpp"
#include "core/preset/wording.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace hibana {

// The export's own settings are wrong, whatever the preset holds: an impossible size, say. Thrown
// before any work is done.
class BadSettings : public InputError {
public:
    using InputError::InputError;
};

// The means to do an export, and the share of the progress bar that this part of it fills.
struct ExportJob {
    ThreadPool& pool;
    Progress& progress;
    BuildOptions build = {};
    double from = 0;
    double to = 1;

    // Throws Cancelled when the user has asked to stop.
    void report(double fraction) const { progress.report(from + (to - from) * fraction); }

    ExportJob part(double start, double end) const {
        return {pool, progress, build, from + (to - from) * start, from + (to - from) * end};
    }
};

struct ExportReport {
    std::string summary; // what was written, where that is not plain from the settings
    std::vector<std::string> warnings;
};

// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

// The field or wave with this name; the first for an empty name.
template <class Desc>
const Desc& part_named(const std::vector<Desc>& parts, const std::string& name, const std::string& kind) {
    if (parts.empty()) throw InputError("the preset has no " + kind + " to export");
    const int index = name.empty() ? 0 : index_of(parts, name);
    if (index < 0) throw InputError("there is no " + kind + " " + in_quotes(name) + "; " + suggest_name(name, parts));
    return parts[index];
}

// Builds the effect, or throws InputError with a line for each problem. Adds to `warnings`.
Effect build_for_export(const EffectDesc& desc, const BuildOptions& options, std::vector<std::string>& warnings);

} // namespace hibana
