#include "app/common/image.hpp"

#include "app/common/error.hpp"
#include "app/platform/output_file.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>
#include <png.h>
#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <memory>

namespace hibana {
namespace {

[[noreturn]] void throw_damaged() {
    const char* reason = stbi_failure_reason();
    throw InputError(fmt::format("the image is damaged or cut short ({})", reason && *reason ? reason : "bad data"));
}

} // namespace

Image decode_image(std::string_view bytes, uint32_t max_side) {
    if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xff\xd8")) throw InputError("it is not a PNG or JPEG");
    if (bytes.size() > INT_MAX) throw InputError("the image file is larger than 2 GB");
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(bytes.size());

    int width = 0, height = 0, channels = 0;
    if (!stbi_info_from_memory(data, size, &width, &height, &channels)) throw_damaged();
    if (static_cast<uint32_t>(std::max(width, height)) > max_side)
        throw InputError(fmt::format("the image is {}x{} pixels, and the limit is {} a side", width, height, max_side));

    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(data, size, &width, &height, &channels, 4), stbi_image_free);
    if (!pixels) throw_damaged();
    Image image(static_cast<uint32_t>(width), static_cast<uint32_t>(height));
    std::copy_n(pixels.get(), image.rgba.size(), image.rgba.begin());
    return image;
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
