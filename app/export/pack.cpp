#include "app/export/pack.hpp"

#include "app/common/output_file.hpp"
#include "core/base/base64.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

namespace hibana {
namespace {

namespace fs = std::filesystem;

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

EffectDesc embed_textures(EffectDesc desc, const fs::path& folder) {
    for_each_asset_file(desc, [&](std::string& texture, const fs::path& file, const std::string& path) {
        texture = data_uri(folder / file, path);
    });
    return desc;
}

ExportReport export_pack(const EffectDesc& desc, const fs::path& file, const BuildOptions& options) {
    const EffectDesc packed = embed_textures(desc, options.folder);
    const std::string text = write_preset(packed);
    if (text.size() > options.limits.preset_bytes)
        throw InputError(fmt::format("packed, the preset would take {} bytes, and the limit is {}; use smaller images",
                                     text.size(), options.limits.preset_bytes));
    const size_t count = asset_files(desc).size();
    ExportReport report{
        fmt::format("{} bytes, with {} image file{} embedded", text.size(), count, count == 1 ? "" : "s")};
    build_for_export(packed, options, report.warnings); // what a game would refuse is not written
    write_file(file, text);
    return report;
}

} // namespace hibana
