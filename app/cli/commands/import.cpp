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

// Such a file is reported even when it is too damaged to recognise. Any program may own an .xml file.
bool has_effect_extension(const fs::path& file) {
    return std::ranges::any_of(importer_extensions(), [&](const std::string& extension) {
        return extension != ".xml" && equal_ignoring_case(utf8_of(file.extension()), extension);
    });
}

// Whether writing `text` there would lose what the file holds now.
bool holds_something_else(const fs::path& file, const std::string& text) {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) && read_file(file, text.size()).bytes != text;
}

// At any depth and in order of name, leaving out hidden files and folders.
std::vector<fs::path> candidates_in(const fs::path& folder) {
    std::vector<fs::path> files;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied);
    for (; entry != fs::recursive_directory_iterator(); ++entry) {
        const fs::path& path = entry->path();
        std::error_code ignored;
        if (utf8_of(path.filename()).starts_with('.')) entry.disable_recursion_pending();
        else if (!entry->is_directory(ignored) && (has_effect_extension(path) || is_foreign_effect(path)))
            files.push_back(path);
    }
    std::ranges::sort(files);
    return files;
}

class ImportCommand : public Command {
public:
    void declare(Options& options) override {
        options.path("FILE", input_, "A " + importer_names() + " file, or a folder of them").required();
        options.path("-o,--output", output_, "The preset to write, or the folder to write presets into").required();
        options.number("--scale", options_.scale, 1e-6, 1e4, "World units for each of the file's pixels or units");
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
        stage(import_file(input_, options_), output_);
        commit();
        return exit_success;
    }

private:
    void stage(const Imported& imported, const fs::path& to) {
        imported.protect_sources(inputs_);
        const std::string text = write_preset(imported.desc);
        OutputFile& output = outputs_.add(to);
        output.write(text);
        output.close();
        if (holds_something_else(to, text)) replaced_.push_back(to);
        for (const std::string& warning : imported.warnings)
            print_message(fmt::format("{}: warning: {}", utf8_of(imported.file), warning));
    }

    // Only now, when every input is known, so that no result can land on a file that a later effect reads.
    void commit() {
        outputs_.commit();
        for (const fs::path& file : replaced_)
            print_message(utf8_of(file) + ": replaced a different file of this name");
    }

    // The same place under the output folder. Of fire.pex and fire.plist, the second becomes fire-2.json.
    fs::path claim_name(const fs::path& file) {
        const fs::path base = (output_ / file.lexically_relative(input_)).replace_extension();
        fs::path name = fs::path(base) += ".json";
        for (int number = 2; claimed_.contains(name); ++number)
            name = fs::path(base) += fmt::format("-{}.json", number);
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
        const std::vector<fs::path> files = candidates_in(input_);
        for (const fs::path& file : files) inputs_.add(file, "a file being imported");
        for (const fs::path& file : files) {
            try {
                const Imported imported = import_file(file, options_);
                const fs::path name = claim_name(file);
                stage(imported, name);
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
        if (converted + failed == 0) throw InputError(utf8_of(input_) + ": holds no " + importer_names() + " effect");
        commit();
        print_message(fmt::format("{} imported ({} with warnings), {} failed, {} skipped{}", converted, warned, failed,
                                  skipped, replaced_.empty() ? "" : fmt::format(", {} replaced", replaced_.size())));
        return failed ? exit_bad_input : exit_success;
    }

    fs::path input_;
    fs::path output_;
    ImportOptions options_;
    ProtectedInputs inputs_;
    OutputBatch outputs_;
    std::set<fs::path> claimed_;
    std::vector<fs::path> replaced_;
};

const CommandEntry import_entry("import", "Convert other tools' effects to presets", make_command<ImportCommand>);

} // namespace
} // namespace hibana
