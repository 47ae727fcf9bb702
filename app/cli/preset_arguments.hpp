// The arguments that most commands share, and loading the preset that they name.
#pragma once

#include "app/cli/options.hpp"
#include "app/common/output_file.hpp"
#include "app/common/thread_pool.hpp"
#include "core/api/effect_builder.hpp"

namespace hibana {

class PresetArguments {
public:
    std::filesystem::path file;
    std::vector<std::string> overrides;
    SimdTarget simd = best_simd_target();
    unsigned threads = 0;
    bool may_be_replaced = false; // for commands that edit the preset in place

    // PRESET, --set, --threads and --simd.
    void declare(Options& options);

    // The same in parts, for commands that need only some.
    Option& declare_file(Options& options);
    void declare_overrides(Options& options);
    void declare_speed(Options& options);

    // Both print warnings, and throw InputError with a line for each problem. Reading opens no texture.
    // The effect uses pool(), so must not outlive this object.
    // Reading also protects the preset and its files from being written over, for as long as this object lasts.
    Preset read();
    Effect build(const Preset& preset);

    BuildOptions build_options();
    ThreadPool& pool();

private:
    std::unique_ptr<ThreadPool> pool_;
    ProtectedInputs inputs_;
};

// Prints warnings; throws InputError if there is any error.
void report(const Problems& problems, const std::filesystem::path& file);

} // namespace hibana
