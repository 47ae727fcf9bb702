#include "app/export/pack.hpp"

#include "app/common/output_file.hpp"
#include "app/mesh/mesh_import.hpp"
#include "core/base/base64.hpp"
#include "core/load/mesh_loader.hpp"
#include "core/load/nested_presets.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

namespace hibana {
namespace {

namespace fs = std::filesystem;

// Empty for a kind of file that presets do not use.
std::string_view media_type_of(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return "image/png";
    if (bytes.starts_with("\xff\xd8")) return "image/jpeg";
    return is_mesh_file(bytes) ? mesh_media_type : "";
}

// As a game needs them.
std::string bytes_to_embed(const fs::path& file, const std::string& path) {
    if (needs_conversion(utf8_of(file))) {
        ConvertedFile converted = convert_mesh(file);
        if (converted.refusal) throw InputError(path + ": " + converted.refusal->message);
        return std::move(converted.bytes);
    }
    FileBytes read = read_file(file, Limits().texture_bytes);
    if (!read.error.empty())
        throw InputError(fmt::format("{}: cannot read {}: {}", path, json_string(utf8_of(file)), read.error));
    return std::move(read.bytes);
}

std::string data_uri(const fs::path& file, const std::string& path) {
    const std::string bytes = bytes_to_embed(file, path);
    const std::string_view type = media_type_of(bytes);
    if (type.empty())
        throw InputError(fmt::format("{}: {} is not a PNG or JPEG image, nor a mesh; save it as one", path,
                                     json_string(utf8_of(file))));
    return fmt::format("{}{};base64,{}", data_prefix, type, encode_base64(bytes));
}

} // namespace

EffectDesc embed_assets(EffectDesc desc, const fs::path& folder) {
    Problems problems;
    expand_nested_presets(desc, {.folder = folder}, problems);
    if (status_of(problems) != HIBANA_OK) throw InputError(describe(problems, "preset"));
    for_each_asset_file(desc, [&](std::string& reference, const fs::path& file, const std::string& path) {
        reference = data_uri(folder / file, path);
    });
    return desc;
}

ExportReport export_pack(const EffectDesc& desc, const fs::path& file, const BuildOptions& options) {
    const EffectDesc packed = embed_assets(desc, options.folder);
    const std::string text = write_preset(packed);
    if (text.size() > options.limits.preset_bytes)
        throw InputError(fmt::format("packed, the preset would take {} bytes, and the limit is {}; use smaller files",
                                     text.size(), options.limits.preset_bytes));
    const size_t count = asset_files(desc).size();
    ExportReport report{fmt::format("{} bytes, with {} file{} embedded", text.size(), count, count == 1 ? "" : "s")};
    build_for_export(packed, options, report.warnings); // what a game would refuse is not written
    write_file(file, text);
    return report;
}

} // namespace hibana
