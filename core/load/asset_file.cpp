#include "core/load/asset_file.hpp"

#include "core/base/base64.hpp"
#include "core/platform/files.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>

namespace hibana {
namespace {

namespace fs = std::filesystem;

// Empty on failure.
fs::path real_path(const fs::path& path) {
    std::error_code error;
    const fs::path absolute = fs::absolute(path, error);
    return error ? fs::path() : fs::weakly_canonical(absolute, error);
}

bool lies_within(const fs::path& path, const fs::path& root) {
    const fs::path relative = path.lexically_relative(root);
    return !relative.empty() && *relative.begin() != "..";
}

// Links are followed first, and the file is then opened by the path that was checked.
std::optional<fs::path> within_asset_root(const fs::path& path, const BuildOptions& options) {
    const fs::path root = *options.asset_root / ".";
    if (options.read_texture) return lies_within(path, root.lexically_normal()) ? std::optional(path) : std::nullopt;
    // What is left of a path after a missing folder is not looked at, so a second pass follows its links.
    const fs::path file = real_path(real_path(path));
    return lies_within(file, real_path(root)) ? std::optional(file) : std::nullopt;
}

} // namespace

bool names_a_file(std::string_view reference) {
    return !reference.empty() && !reference.starts_with(builtin_prefix) && !reference.starts_with(field_prefix) &&
           !reference.starts_with(data_prefix);
}

fs::path path_of_reference(std::string_view reference) {
    std::string portable(reference);
    std::replace(portable.begin(), portable.end(), '\\', '/');
    return path_from_utf8(portable);
}

AssetFile AssetFileReader::read(std::string_view reference, const BuildOptions& options, const ConvertFile& convert) {
    AssetFile file;
    file.refusal =
        reference.starts_with(data_prefix) ? decode_uri(reference, file) : fetch(reference, options, convert, file);
    if (!file.refusal && file.bytes.size() > max_bytes_ - used_bytes_) file.refusal = too_many_bytes();
    if (!file.refusal) used_bytes_ += file.bytes.size();
    return file;
}

std::optional<Refusal> AssetFileReader::decode_uri(std::string_view uri, AssetFile& file) const {
    constexpr std::string_view marker = ";base64,";
    const size_t at = uri.find(marker);
    std::optional<std::string> bytes =
        at == std::string_view::npos ? std::nullopt : decode_base64(uri.substr(at + marker.size()));
    file.name = data_prefix;
    if (!bytes)
        return Refusal{kind_.damaged,
                       "this data: URI is not base64; write data:" + std::string(kind_.media_type) + ";base64,..."};
    file.bytes = std::move(*bytes);
    return std::nullopt;
}

std::optional<Refusal> AssetFileReader::fetch(std::string_view reference, const BuildOptions& options,
                                              const ConvertFile& convert, AssetFile& file) const {
    std::optional<fs::path> path = options.folder / path_of_reference(reference);
    file.name = utf8_of(path->lexically_normal());
    if (options.read_texture) path = path->lexically_normal();
    if (options.asset_root) path = within_asset_root(*path, options);
    if (!path)
        return Refusal{kind_.forbidden, in_quotes(reference) + " lies outside the asset folder; move the " +
                                            std::string(kind_.noun) + " into it, or embed it with `hibana pack`"};

    if (convert) {
        ConvertedFile converted = convert(*path);
        file.bytes = std::move(converted.bytes);
        return std::move(converted.refusal);
    }
    FileBytes read;
    if (!options.read_texture) read = read_file(*path, max_bytes_ - used_bytes_);
    else if (std::optional<std::string> supplied = options.read_texture(file.name)) read.bytes = std::move(*supplied);
    else read.error = "there is no such file";
    if (read.too_large) return too_many_bytes();
    if (!read.error.empty())
        return Refusal{kind_.missing, "cannot read " + json_string(file.name) + ": " + read.error +
                                          "; give a path relative to the preset's folder"};
    file.external = options.read_texture && read.bytes.empty();
    file.bytes = std::move(read.bytes);
    return std::nullopt;
}

Refusal AssetFileReader::too_many_bytes() const {
    return {ProblemCode::limit, "with this one the " + std::string(kind_.noun) + " files pass the limit of " +
                                    std::to_string(max_bytes_) + " bytes; use smaller files"};
}

} // namespace hibana
