#include "app/import/common/texture.hpp"

#include "app/import/common/image_data.hpp"
#include "core/base/base64.hpp"
#include "core/platform/files.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hibana {
namespace {

// Names say .png whatever the bytes are.
SourceTexture decode_by_content(std::string bytes) {
    if (is_tiff(bytes)) return {decode_tiff(bytes)};
    Image image = decode_image(bytes, max_imported_image_side);
    return {std::move(image), std::move(bytes)};
}

} // namespace

std::string SourceTexture::data_uri() const {
    const std::string type = original.starts_with("\xff\xd8") ? "jpeg" : "png";
    return "data:image/" + type + ";base64," + encode_base64(original.empty() ? encode_png(image) : original);
}

TextureAttempt read_side_texture(SourceFile& source, const std::string& name,
                                 const std::vector<std::string>& candidates) {
    if (name.empty()) return {};
    if (!is_utf8(name))
        return {.failure =
                    "the texture's name is not UTF-8, and the file declares no other encoding; save it as UTF-8"};
    for (const std::string& candidate : candidates) {
        const std::optional<std::filesystem::path> file = source.find_side_file(candidate);
        if (!file) continue;
        try {
            return {.texture = decode_by_content(source.read_side_file(*file, max_imported_image_bytes)),
                    .exists = true};
        } catch (const InputError& error) {
            return {.failure = fmt::format("the texture {} cannot be used: {}", in_quotes(utf8_of(file->filename())),
                                           error.what()),
                    .exists = true};
        }
    }
    return {.failure = fmt::format("the texture {} is not beside the file", in_quotes(name))};
}

TextureAttempt read_embedded_texture(const std::string& base64) {
    if (base64.empty()) return {};
    try {
        return {.texture = decode_by_content(unpack_embedded_image(base64)), .exists = true};
    } catch (const InputError& error) {
        return {.failure = fmt::format("the embedded texture cannot be used: {}", error.what()), .exists = true};
    }
}

void warn_of_no_texture(SourceFile& source, const std::string& failure) {
    source.warn((failure.empty() ? "the file names no texture" : failure) + "; builtin:glow stands in");
}

std::string without_folders(std::string_view name) { return std::string(name.substr(name.find_last_of("/\\") + 1)); }

std::string with_subfolders(std::string name) {
    std::ranges::replace(name, '\\', '/');
    const bool leaves = name.starts_with('/') || name.find(':') != name.npos || name.find("../") != name.npos;
    return leaves ? without_folders(name) : name;
}

} // namespace hibana
