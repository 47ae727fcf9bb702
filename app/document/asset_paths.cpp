#include "app/document/asset_paths.hpp"

#include "core/load/asset_file.hpp"
#include "core/load/nested_presets.hpp"
#include "core/platform/files.hpp"

#include <algorithm>

namespace hibana {
namespace {

namespace fs = std::filesystem;

fs::path absolute_path(const fs::path& path) {
    std::error_code ignored;
    return fs::absolute(path.empty() ? "." : path, ignored);
}

fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    return error ? path.lexically_normal() : real;
}

// Keeps the links that the user went through, unless ".." would then lead somewhere else.
fs::path route(const fs::path& folder, const fs::path& file) {
    fs::path as_written = file.lexically_normal().lexically_relative(folder.lexically_normal());
    if (!as_written.empty() && real_path(folder / as_written) == real_path(file)) return as_written;
    const fs::path real = real_path(file.parent_path()) / file.filename();
    const fs::path relative = real.lexically_relative(real_path(folder));
    return relative.empty() ? real : relative;
}

} // namespace

void for_each_asset_file(EffectDesc& desc, const AssetFileVisitor& visit) {
    for_each_param(group_of(desc), [&](const Param& param, const Group& owner, const std::string& path) {
        if (param.role != TextRole::texture && param.role != TextRole::mesh && param.role != TextRole::preset) return;
        std::string& reference = *std::get<std::string*>(param.in(owner.object));
        if (names_a_file(reference)) visit(reference, path_of_reference(reference), path);
    });
}

std::string reference_to(const fs::path& file, const fs::path& folder) {
    const std::string path = utf8_of(route(absolute_path(folder), absolute_path(file)));
    return names_a_file(path) ? path : "./" + path;
}

EffectDesc rebase_assets(EffectDesc desc, const fs::path& from, const fs::path& to) {
    const bool moved = real_path(absolute_path(from) / "") != real_path(absolute_path(to) / "");
    for_each_asset_file(desc, [&](std::string& reference, const fs::path& file, const std::string&) {
        if (moved || !file.is_relative()) reference = reference_to(from / file, to);
    });
    return desc;
}

std::vector<std::string> asset_files(EffectDesc desc) {
    std::vector<std::string> files;
    for_each_asset_file(desc, [&](const std::string& reference, const fs::path&, const std::string&) {
        if (std::find(files.begin(), files.end(), reference) == files.end()) files.push_back(reference);
    });
    return files;
}

void protect_assets(ProtectedInputs& inputs, EffectDesc desc, const fs::path& folder) {
    // Expanding reads each placed preset, however deep, and leaves the files of them all in `desc`.
    BuildOptions options{.folder = folder, .replace_bad_textures = true};
    options.read_texture = [&](const std::string& path) {
        inputs.add(path_from_utf8(path), "a preset that the preset places");
        return read_file(path_from_utf8(path), options.limits.preset_bytes).bytes;
    };
    Problems problems = validate(desc);
    if (status_of(problems) == HIBANA_OK) expand_nested_presets(desc, options, problems);
    for_each_asset_file(desc, [&](const std::string&, const fs::path& file, const std::string& path) {
        inputs.add(folder / file, "the file that the preset uses for " + path);
    });
}

} // namespace hibana
