#include "app/cli/command.hpp"
#include "app/cli/preset_arguments.hpp"
#include "app/common/error.hpp"
#include "app/preview/texture_image.hpp"
#include "core/load/scenery.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <map>

namespace hibana {
namespace {

// Loading an effect reads only an image's header, so damage further in would first show when a game draws it.
Problems undecodable_textures(const EffectDesc& desc, const BuildOptions& options) {
    Problems problems;
    std::map<std::string, std::string> faults;
    const auto fault_of = [&](const std::string& texture) -> std::string {
        const BuiltEffect alone =
            build_effect({.emitters = {with_drawing({.name = "probe"}, {.texture = texture})}}, options);
        try {
            if (alone.effect) decode_texture(hibana_effect_texture(alone.effect.get(), 0));
            return {};
        } catch (const InputError& error) {
            return error.what();
        }
    };
    for_each_param(group_of(desc), [&](const Param& param, const Group& owner, const std::string& path) {
        if (param.role != TextRole::texture) return;
        const std::string& texture = *std::get<std::string*>(param.in(owner.object));
        if (texture.starts_with(builtin_prefix) || texture.starts_with(field_prefix)) return;
        const auto [known, is_new] = faults.try_emplace(texture);
        if (is_new) known->second = fault_of(texture);
        if (!known->second.empty())
            problems.push_back({ProblemCode::texture_damaged, path, known->second + "; save the image again"});
    });
    return problems;
}

class ValidateCommand : public Command {
public:
    void declare(Options& options) override {
        options.paths("FILE", files_, "The presets to check").required();
        preset_.declare_overrides(options);
        preset_.declare_speed(options);
        options.footer = "Each problem is one line: file:line:column: path: what is wrong, and the remedy.\n"
                         "Sound presets print nothing.";
    }

    int run() override {
        size_t failed = 0;
        for (const std::filesystem::path& file : files_) {
            preset_.file = file;
            const Problems problems = check();
            print_message(describe(problems, utf8_of(file)));
            failed += status_of(problems) != HIBANA_OK;
        }
        if (failed && files_.size() > 1) print_message(fmt::format("{} of {} presets failed", failed, files_.size()));
        return failed ? exit_bad_input : exit_success;
    }

private:
    Problems check() {
        Preset preset = read_preset_file(preset_.file, {.overrides = preset_.overrides});
        if (!preset.ok()) return std::move(preset.problems);
        const BuildOptions options = preset_.build_options();
        Problems found = build_effect(with_scenery(preset.desc), options).problems;
        for (Problem& problem : undecodable_textures(preset.desc, options)) found.push_back(std::move(problem));
        preset.locate(found);
        found.insert(found.begin(), preset.problems.begin(), preset.problems.end());
        return found;
    }

    std::vector<std::filesystem::path> files_;
    PresetArguments preset_;
};

const CommandEntry validate_entry("validate", "Report every problem in presets and their images",
                                  make_command<ValidateCommand>);

} // namespace
} // namespace hibana
