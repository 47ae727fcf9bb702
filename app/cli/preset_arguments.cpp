#include "app/cli/preset_arguments.hpp"

#include "app/cli/command.hpp"
#include "app/common/error.hpp"
#include "app/document/asset_paths.hpp"
#include "app/mesh/mesh_import.hpp"
#include "core/platform/files.hpp"

namespace hibana {

void PresetArguments::declare(Options& options) {
    declare_file(options).required();
    declare_overrides(options);
    declare_speed(options);
}

Option& PresetArguments::declare_file(Options& options) { return options.path("PRESET", file, "A Hibana preset"); }

void PresetArguments::declare_overrides(Options& options) {
    const auto take = [this](const std::string& text) {
        if (text.find('=') == text.npos)
            throw UsageError("expected PATH=JSON, such as emitters.sparks.rate=200, not \"" + text + "\"");
        overrides.push_back(text);
    };
    options.custom("--set", "PATH=JSON", "Change a value while loading; may be repeated", take).repeatable();
}

void PresetArguments::declare_speed(Options& options) {
    constexpr int max_threads = 256;
    options.integer("--threads", threads, 0, max_threads, "Threads to use; 0 is one for each processor");
    std::vector<std::pair<std::string, SimdTarget>> targets;
    for (const SimdTarget target : usable_simd_targets()) targets.emplace_back(simd_name(target), target);
    options.choice("--simd", simd, targets, "Instruction set; changes speed, never results").shown_as("NAME");
}

Preset PresetArguments::read() {
    Preset preset = read_preset_file(file, {.overrides = overrides});
    report(preset.problems, file);
    if (!may_be_replaced) inputs_.add(file, "the preset");
    protect_assets(inputs_, preset.desc, file.parent_path());
    // A file that --set has put aside is still the preset's.
    if (!overrides.empty()) protect_assets(inputs_, read_preset_file(file).desc, file.parent_path());
    return preset;
}

Effect PresetArguments::build(const Preset& preset) {
    BuiltEffect built = build_effect(preset.desc, build_options());
    preset.locate(built.problems);
    report(built.problems, file);
    return std::move(built.effect);
}

BuildOptions PresetArguments::build_options() {
    return {.folder = file.parent_path(), .convert_mesh = convert_mesh, .simd = simd, .host = pool().host()};
}

ThreadPool& PresetArguments::pool() {
    if (!pool_) pool_ = std::make_unique<ThreadPool>(threads);
    return *pool_;
}

void report(const Problems& problems, const std::filesystem::path& file) {
    const std::string text = describe(problems, utf8_of(file));
    if (status_of(problems) != HIBANA_OK) throw InputError(text);
    print_message(text);
}

} // namespace hibana
