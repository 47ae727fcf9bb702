#include "app/export/pack.hpp"

#include "app/platform/output_file.hpp"
#include "core/base/base64.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hibana {
namespace {

namespace fs = std::filesystem;

bool names_a_file(std::string_view texture) {
    return !texture.empty() && !texture.starts_with(builtin_prefix) && !texture.starts_with(field_prefix) &&
           !texture.starts_with(data_prefix);
}

// Calls visit(texture, its file as the runtime reads it, path of the parameter).
template <class Visit>
void for_each_texture_file(EffectDesc& desc, const Visit& visit) {
    for_each_param(group_of(desc), [&](const Param& param, const Group& owner, const std::string& path) {
        if (param.role != TextRole::texture) return;
        std::string& texture = *std::get<std::string*>(param.in(owner.object));
        if (!names_a_file(texture)) return;
        std::string portable = texture;
        std::replace(portable.begin(), portable.end(), '\\', '/');
        visit(texture, path_from_utf8(portable), path);
    });
}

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

std::string data_uri(const fs::path& file, const std::string& path) {
    const FileBytes read = read_file(file, Limits().texture_bytes);
    if (!read.error.empty())
        throw InputError(fmt::format("{}: cannot read {}: {}", path, json_string(utf8_of(file)), read.error));
    const bool png = read.bytes.starts_with("\x89PNG"), jpeg = read.bytes.starts_with("\xff\xd8");
    if (!png && !jpeg)
        throw InputError(
            fmt::format("{}: {} is not a PNG or JPEG image; save it as one", path, json_string(utf8_of(file))));
    return fmt::format("{}image/{};base64,{}", data_prefix, png ? "png" : "jpeg", encode_base64(read.bytes));
}

} // namespace

EffectDesc rebase_textures(EffectDesc desc, const fs::path& from, const fs::path& to) {
    const fs::path old_folder = absolute_path(from), new_folder = absolute_path(to);
    const bool moved = real_path(old_folder / "") != real_path(new_folder / "");
    for_each_texture_file(desc, [&](std::string& texture, const fs::path& file, const std::string&) {
        if (!moved && file.is_relative()) return;
        texture = utf8_of(route(new_folder, old_folder / file));
        if (!names_a_file(texture)) texture = "./" + texture;
    });
    return desc;
}

EffectDesc embed_textures(EffectDesc desc, const fs::path& folder) {
    for_each_texture_file(desc, [&](std::string& texture, const fs::path& file, const std::string& path) {
        texture = data_uri(folder / file, path);
    });
    return desc;
}

std::vector<std::string> texture_files(EffectDesc desc) {
    std::vector<std::string> files;
    for_each_texture_file(desc, [&](const std::string& texture, const fs::path&, const std::string&) {
        if (std::find(files.begin(), files.end(), texture) == files.end()) files.push_back(texture);
    });
    return files;
}

ExportReport export_pack(const EffectDesc& desc, const fs::path& file, const BuildOptions& options) {
    const EffectDesc packed = embed_textures(desc, options.folder);
    const std::string text = write_preset(packed);
    if (text.size() > options.limits.preset_bytes)
        throw InputError(fmt::format("packed, the preset would take {} bytes, and the limit is {}; use smaller images",
                                     text.size(), options.limits.preset_bytes));
    const size_t count = texture_files(desc).size();
    ExportReport report{
        fmt::format("{} bytes, with {} image file{} embedded", text.size(), count, count == 1 ? "" : "s")};
    build_for_export(packed, options, report.warnings); // what a game would refuse is not written
    write_file(file, text);
    return report;
}

} // namespace hibana
