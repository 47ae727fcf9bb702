#include "app/export/common/export.hpp"

#include "core/platform/files.hpp"

namespace hibana {

std::string extension_of(const std::filesystem::path& file) {
    std::string extension = utf8_of(file.extension());
    for (char& letter : extension)
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    return extension;
}

Effect build_for_export(const EffectDesc& desc, const BuildOptions& options, std::vector<std::string>& warnings) {
    BuiltEffect built = build_effect(desc, options);
    if (!built.effect) throw InputError(describe(built.problems, ""));
    for (const Problem& problem : built.problems) warnings.push_back(problem.path + ": " + problem.message);
    return std::move(built.effect);
}

} // namespace hibana
