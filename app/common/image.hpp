#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hibana {

// Four bytes for each pixel (R, G, B, A), top row first.
struct Image {
    uint32_t width = 0;
    uint32_t height = 0;
    std::vector<uint8_t> rgba;

    Image() = default;
    Image(uint32_t w, uint32_t h) : width(w), height(h), rgba(size_t{w} * h * 4) {}

    uint8_t* pixel(uint32_t x, uint32_t y) { return &rgba[(size_t{y} * width + x) * 4]; }
    const uint8_t* pixel(uint32_t x, uint32_t y) const { return &rgba[(size_t{y} * width + x) * 4]; }

    bool operator==(const Image&) const = default;
};

// PNG or JPEG. These throw InputError for anything else, for damage, and for a side above `max_side`.
Image decode_image(std::string_view bytes, uint32_t max_side = 16384);
Image read_image(const std::filesystem::path& file);

// A blank image for a decoder to fill. Throws InputError for a side above `max_side`.
Image image_within_limit(uint32_t width, uint32_t height, uint32_t max_side);

// The bytes are stored as they are, premultiplied or not.
std::string encode_png(const Image& image);
void write_png(const std::filesystem::path& file, const Image& image);

} // namespace hibana
