#include "app/import/texture.hpp"

#include "app/common/error.hpp"
#include "app/import/image_data.hpp"
#include "core/base/base64.hpp"
#include "core/platform/files.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hibana {
namespace {

namespace fs = std::filesystem;

// Names say .png whatever the bytes are.
SourceTexture decode(std::string bytes) {
    if (is_tiff(bytes)) return {decode_tiff(bytes)};
    Image image = decode_image(bytes, max_imported_image_side);
    return {std::move(image), std::move(bytes)};
}

// These files come from systems that ignore case. An exact match wins, and then the first by name.
std::optional<fs::path> find_in(const fs::path& folder, const std::string& name) {
    std::error_code error;
    if (fs::is_regular_file(folder / name, error)) return folder / name;
    std::optional<fs::path> found;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error))
        if (equal_ignoring_case(entry->path().filename().string(), name) && (!found || entry->path() < *found))
            found = entry->path();
    return found;
}

std::optional<fs::path> locate(const SourceSettings& settings, std::string name) {
    std::ranges::replace(name, '\\', '/');
    const fs::path written = fs::path(name).lexically_normal();
    const fs::path home = settings.file.has_parent_path() ? settings.file.parent_path() : ".";

    // Folders in the name are mostly those of the author's machine, and count only while they stay below ours.
    const bool stays_below = written.is_relative() && !written.empty() && *written.begin() != "..";
    const fs::path below = stays_below ? written.parent_path() : "";
    std::vector<fs::path> folders = {home};
    if (settings.format != SourceFormat::plist && !below.empty()) folders.insert(folders.begin(), home / below);

    std::vector<std::string> endings = {""};
    if (settings.format == SourceFormat::xna) {
        // An XNA asset has no extension, and is named from the top of the Content folder.
        endings = {".png", ".jpg", ".jpeg", ".tif", ".tiff", "", ".tga", ".bmp", ".dds"};
        folders.push_back(home / ".." / below);
    }
    for (const fs::path& folder : folders)
        for (const std::string& ending : endings)
            if (auto found = find_in(folder, written.filename().string() + ending)) return found;
    return std::nullopt;
}

// One of the two places where a texture may be. With neither member set, the file does not use it.
struct Attempt {
    std::optional<SourceTexture> texture;
    std::string failure;
};

Attempt try_beside(const SourceSettings& settings, const std::string& name) {
    if (name.empty()) return {};
    const std::optional<fs::path> path = locate(settings, name);
    if (!path) return {.failure = fmt::format("the texture {} is not beside the file", in_quotes(name))};
    try {
        FileBytes read = read_file(*path, max_imported_image_bytes);
        if (!read.error.empty()) throw InputError(read.error);
        return {decode(std::move(read.bytes))};
    } catch (const InputError& error) {
        return {.failure = fmt::format("the texture {} cannot be used: {}", in_quotes(utf8_of(path->filename())),
                                       error.what())};
    }
}

Attempt try_embedded(const std::string& base64) {
    if (base64.empty()) return {};
    try {
        SourceTexture texture = decode(unpack_embedded_image(base64));
        texture.was_embedded = true;
        return {std::move(texture)};
    } catch (const InputError& error) {
        return {.failure = fmt::format("the embedded texture cannot be used: {}", error.what())};
    }
}

} // namespace

std::string SourceTexture::data_uri() const {
    const std::string type = original.starts_with("\xff\xd8") ? "jpeg" : "png";
    return "data:image/" + type + ";base64," + encode_base64(original.empty() ? encode_png(image) : original);
}

std::optional<SourceTexture> find_texture(SourceSettings& settings) {
    const bool cocos = settings.format == SourceFormat::plist;
    const std::string name = settings.text(cocos ? "textureFileName" : "textureName");
    Attempt embedded = try_embedded(settings.text(cocos ? "textureImageData" : "textureData"));
    if (embedded.texture && !cocos) return std::move(embedded.texture);

    Attempt beside = try_beside(settings, name);
    if (beside.texture) {
        if (embedded.texture && embedded.texture->image != beside.texture->image)
            settings.warn(fmt::format("the embedded texture differs from {} beside the file, which is used as in "
                                      "Cocos; move that away to get the embedded one",
                                      in_quotes(name)));
        if (!embedded.failure.empty()) settings.warn(embedded.failure + "; " + in_quotes(name) + " is used");
        return std::move(beside.texture);
    }
    if (embedded.texture) {
        if (!name.empty() && locate(settings, name)) settings.warn(beside.failure + "; the embedded one is used");
        return std::move(embedded.texture);
    }
    std::string why = embedded.failure + (embedded.failure.empty() || beside.failure.empty() ? "" : ", and ");
    why += beside.failure;
    settings.warn((why.empty() ? "the file names no texture" : why) + "; builtin:glow stands in");
    return std::nullopt;
}

} // namespace hibana
