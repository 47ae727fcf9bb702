#include "app/import/image_conversion.hpp"

#include "app/common/error.hpp"
#include "app/import/common/image_data.hpp"
#include "core/platform/files.hpp"
#include "core/preset/limits.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <webp/decode.h>

#include <algorithm>

namespace hibana {
namespace {

Image decode_webp(std::string_view bytes) {
    const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
    WebPBitstreamFeatures features{};
    if (WebPGetFeatures(data, bytes.size(), &features) != VP8_STATUS_OK) throw InputError("the WebP image is damaged");
    if (features.has_animation) throw InputError("the WebP image is animated; save its frames as one sheet");
    Image image = image_within_limit(uint32_t(features.width), uint32_t(features.height), Limits().texture_side);
    if (!WebPDecodeRGBAInto(data, bytes.size(), image.rgba.data(), image.rgba.size(), 4 * features.width))
        throw InputError("the WebP image is damaged or cut short");
    return image;
}

// stb_image takes bytes past the end as zeros, so it reads through this to show when a file is cut short.
struct StbSource {
    std::string_view left;
    bool overran = false;

    static int read(void* user, char* into, int size) {
        StbSource& source = *static_cast<StbSource*>(user);
        // It asks for 128 bytes at a time to fill its buffer, and otherwise for just what it needs.
        source.overran |= source.left.empty() || (size != 128 && source.left.size() < size_t(size));
        const size_t count = source.left.copy(into, size_t(size));
        source.left.remove_prefix(count);
        return int(count);
    }
    static void skip(void* user, int size) {
        std::string_view& left = static_cast<StbSource*>(user)->left;
        left.remove_prefix(std::min(size_t(size), left.size()));
    }
    static int ended(void* user) { return static_cast<StbSource*>(user)->left.empty(); }
};

Image decode_tga_or_bmp(std::string_view bytes) {
    int width = 0, height = 0, channels = 0;
    if (!stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), int(bytes.size()), &width, &height,
                               &channels) ||
        width == 0 || height == 0)
        throw InputError("it is not a TGA, BMP, WebP or TIFF image, or is of a kind that cannot be read");
    // A BMP's height is negative when its top row comes first.
    Image image = image_within_limit(uint32_t(width), uint32_t(std::abs(int64_t{height})), Limits().texture_side);

    StbSource source{bytes};
    const stbi_io_callbacks callbacks{StbSource::read, StbSource::skip, StbSource::ended};
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_callbacks(&callbacks, &source, &width, &height, &channels, 4), stbi_image_free);
    if (!pixels || source.overran || uint32_t(width) != image.width || uint32_t(height) != image.height)
        throw InputError("the image is damaged or cut short");
    std::copy_n(pixels.get(), image.rgba.size(), image.rgba.begin());
    return image;
}

bool holds_image(const std::filesystem::path& file, const Image& image) {
    try {
        return read_image(file) == image;
    } catch (const InputError&) {
        return false;
    }
}

} // namespace

bool is_convertible_image(const std::filesystem::path& file) {
    const std::string extension = utf8_of(file.extension());
    return std::any_of(std::begin(convertible_image_extensions), std::end(convertible_image_extensions),
                       [&](std::string_view known) { return equal_ignoring_case(extension, known); });
}

Image decode_convertible_image(std::string_view bytes) {
    if (is_tiff(bytes)) return decode_tiff(bytes);
    return bytes.starts_with("RIFF") ? decode_webp(bytes) : decode_tga_or_bmp(bytes);
}

std::filesystem::path convert_to_png(const std::filesystem::path& file) {
    Image image;
    try {
        const FileBytes read = read_file(file, Limits().texture_bytes);
        if (!read.error.empty()) throw InputError(read.error);
        image = decode_convertible_image(read.bytes);
    } catch (const InputError& error) {
        throw InputError(utf8_of(file) + ": " + error.what());
    }
    for (int number = 1;; ++number) {
        std::filesystem::path png = file.parent_path() / file.stem();
        png += number == 1 ? ".png" : fmt::format("-{}.png", number);
        std::error_code ignored;
        const bool is_free = !std::filesystem::exists(std::filesystem::symlink_status(png, ignored));
        if (is_free) write_png(png, image);
        if (is_free || holds_image(png, image)) return png;
    }
}

} // namespace hibana
