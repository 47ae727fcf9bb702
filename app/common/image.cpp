#include "app/common/image.hpp"

#include "app/common/error.hpp"
#include "app/common/output_file.hpp"
#include "core/assets/texture.hpp"
#include "core/platform/files.hpp"
#include "core/platform/stb_image.hpp"

#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <climits>
#include <memory>

namespace hibana {

Image decode_image(std::string_view bytes, uint32_t max_side) {
    if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xff\xd8")) throw InputError("it is not a PNG or JPEG");
    const auto [width, height] = image_size(bytes);
    if (width == 0) throw InputError("the image is damaged or cut short (it states no size)");
    Image image = image_within_limit(width, height, max_side);
    const std::string fault = stb_decode(bytes, width, height, image.rgba);
    if (!fault.empty()) throw InputError(fmt::format("the image is damaged or cut short ({})", fault));
    return image;
}

Image image_within_limit(uint32_t width, uint32_t height, uint32_t max_side) {
    if (std::max(width, height) > max_side)
        throw InputError(fmt::format("the image is {}x{} pixels, and the limit is {} a side", width, height, max_side));
    return {width, height};
}

Image read_image(const std::filesystem::path& file) {
    try {
        const FileBytes read = read_file(file, INT_MAX);
        if (!read.error.empty()) throw InputError(read.error);
        return decode_image(read.bytes);
    } catch (const InputError& error) {
        throw InputError(utf8_of(file) + ": " + error.what());
    }
}

std::string encode_png(const Image& image) {
    png_image png{
        .version = PNG_IMAGE_VERSION, .width = image.width, .height = image.height, .format = PNG_FORMAT_RGBA};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    // Left uninitialised, so that only the pages that the compressed bytes reach are ever touched.
    const auto buffer = std::make_unique_for_overwrite<char[]>(size);
    if (!png_image_write_to_memory(&png, buffer.get(), &size, 0, image.rgba.data(), 0, nullptr))
        throw InputError(fmt::format("cannot make a PNG of {}x{} pixels: {}", image.width, image.height, png.message));
    return {buffer.get(), size};
}

void write_png(const std::filesystem::path& file, const Image& image) { write_file(file, encode_png(image)); }

} // namespace hibana
