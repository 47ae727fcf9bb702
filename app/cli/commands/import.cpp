#include "app/import/import.hpp"
#include "app/cli/command.hpp"
#include "app/common/output_file.hpp"
#include "core/platform/files.hpp"
#include "core/preset/preset.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace hibana {
namespace {

namespace fs = std::filesystem;

bool has_effect_extension(const fs::path& file) {
    const std::string extension = file.extension().string();
    return equal_ignoring_case(extension, ".pex") || equal_ignoring_case(extension, ".plist");
}

// At any depth and in order of name, leaving out hidden files and folders.
std::vector<fs::path> candidates_in(const fs::path& folder) {
    std::vector<fs::path> files;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
    for (; entry != fs::recursive_directory_iterator(); ++entry) {
        const fs::path& path = entry->path();
        std::error_code ignored;
        if (path.filename().string().starts_with('.')) entry.disable_recursion_pending();
        else if (!entry->is_directory(ignored) && (has_effect_extension(path) || is_foreign_effect(path)))
            files.push_back(path);
    }
    std::ranges::sort(files);
    return files;
}

class ImportCommand : public Command {
public:
    void declare(Options& options) override {
        options.path("FILE", input_, "A .pex, Cocos .plist or XNA ParticleSettings file, or a folder of them")
            .required();
        options.path("-o,--output", output_, "The preset to write, or the folder to write presets into").required();
        options.number("--scale", options_.scale, 1e-6, 1e4, "World units for each pixel or XNA unit");
        options.choice("--y-axis", options_.y_axis,
                       {{"auto", YAxis::automatic}, {"up", YAxis::up}, {"down", YAxis::down}},
                       "Which way +y points in the file; choose if the result is upside down");
        options.number("--rate", options_.rate, 0, 1e6, "Emit this many a second; XNA files do not say");
        options.integer("--burst", options_.burst, 1, 1'000'000, "Emit this many at once");
        options.footer = "Examples:\n"
                         "  hibana import fire.pex -o fire.json --scale 0.01\n"
                         "  hibana import ExplosionSettings.xml -o explosion.json --burst 30\n"
                         "  hibana import old-effects -o presets";
    }

    int run() override {
        std::error_code ignored;
        if (fs::is_directory(input_, ignored)) return convert_folder();
        if (fs::is_directory(output_, ignored)) output_ /= fs::path(input_.filename()).replace_extension(".json");
        save(import_file(input_, options_), input_, output_);
        return exit_success;
    }

private:
    static void save(const Imported& imported, const fs::path& from, const fs::path& to) {
        std::error_code ignored;
        if (fs::equivalent(from, to, ignored))
            throw InputError(utf8_of(to) + ": is the file being imported; choose another name for the preset");
        write_file(to, write_preset(imported.desc));
        for (const std::string& warning : imported.warnings)
            print_message(fmt::format("{}: warning: {}", utf8_of(from), warning));
    }

    // The same place under the output folder. Of fire.pex and fire.plist, the second becomes fire-2.json.
    fs::path claim_name(const fs::path& file) {
        const fs::path base = (output_ / file.lexically_relative(input_)).replace_extension();
        fs::path name = base.string() + ".json";
        for (int number = 2; claimed_.contains(name); ++number) name = fmt::format("{}-{}.json", base.string(), number);
        claimed_.insert(name);
        std::error_code error;
        fs::create_directories(name.parent_path(), error);
        if (error)
            throw InputError(fmt::format("{}: cannot be created: {}", utf8_of(name.parent_path()), error.message()));
        return name;
    }

    int convert_folder() {
        std::error_code ignored;
        if (output_.extension() == ".json" || fs::is_regular_file(output_, ignored))
            throw UsageError(utf8_of(input_) + " is a folder, so --output must name a folder too");
        int converted = 0, warned = 0, failed = 0, skipped = 0;
        for (const fs::path& file : candidates_in(input_)) {
            try {
                const Imported imported = import_file(file, options_);
                const fs::path name = claim_name(file);
                save(imported, file, name);
                print_message(fmt::format("{} -> {}", utf8_of(file), utf8_of(name)));
                ++converted;
                warned += !imported.warnings.empty();
            } catch (const NotAnEffect& other) {
                print_message(fmt::format("{} (skipped)", other.what()));
                ++skipped;
            } catch (const InputError& error) {
                print_message(error.what());
                ++failed;
            }
        }
        if (converted + failed == 0)
            throw InputError(utf8_of(input_) + ": holds no .pex, Cocos .plist or XNA ParticleSettings effect");
        print_message(
            fmt::format("{} imported ({} with warnings), {} failed, {} skipped", converted, warned, failed, skipped));
        return failed ? exit_bad_input : exit_success;
    }

    fs::path input_;
    fs::path output_;
    ImportOptions options_;
    std::set<fs::path> claimed_;
};

const CommandEntry import_entry("import", "Convert .pex, Cocos .plist and XNA effects to presets",
                                make_command<ImportCommand>);

} // namespace
} // namespace hibana
