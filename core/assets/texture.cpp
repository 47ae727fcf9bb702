#include "core/assets/texture.hpp"

#include "core/base/ramp.hpp"
#include "core/noise/noise_colors.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace hibana {
namespace {

void fade_round(uint8_t* row, uint32_t width, float v, float fade) {
    for (uint32_t x = 0; x < width; ++x) {
        const float u = (static_cast<float>(x) + 0.5f) / static_cast<float>(width) * 2 - 1;
        const float t = std::clamp((1 - std::sqrt(u * u + v * v)) / fade, 0.0f, 1.0f);
        uint8_t& alpha = row[4 * x + 3];
        alpha = static_cast<uint8_t>(static_cast<float>(alpha) * t * t * (3 - 2 * t) + 0.5f);
    }
}

// Stretched to the full range, so that erosion begins just after 0 and ends just before 1.
void paint_erosion(std::span<const float> values, uint8_t* rgba) {
    const auto [low, high] = std::minmax_element(values.begin(), values.end());
    const float scale = 255 / std::max(*high - *low, 1e-6f);
    for (const float value : values) {
        std::memset(rgba, static_cast<int>((value - *low) * scale + 0.5f), 3);
        rgba[3] = 255;
        rgba += 4;
    }
}

void paint_field(const hibana_texture& texture, uint8_t* rgba) {
    const FieldDesc& desc = texture.field->desc();
    const uint32_t width = texture.width / texture.columns;
    const uint32_t height = texture.height / texture.rows;
    const FieldColors colors(desc.gradient);
    std::vector<float> values(size_t{width} * height);
    std::memset(rgba, 0, size_t{texture.width} * texture.height * 4);

    for (uint32_t frame = 0; frame < texture.frames; ++frame) {
        texture.field->sample(whole_grid(desc, width, height), texture.field->period() * frame / texture.frames,
                              values.data());
        if (texture.grey) return paint_erosion(values, rgba);
        const size_t top = size_t{frame / texture.columns} * height;
        const size_t left = size_t{frame % texture.columns} * width;
        for (uint32_t y = 0; y < height; ++y) {
            uint8_t* row = rgba + ((top + y) * texture.width + left) * 4;
            colors.to_rgba8(std::span(values).subspan(size_t{y} * width, width), row);
            if (texture.fade > 0)
                fade_round(row, width, (static_cast<float>(y) + 0.5f) / static_cast<float>(height) * 2 - 1,
                           texture.fade);
        }
    }
}

// Green becomes red turned by a quarter, which is unrelated to red and tiles wherever that does.
void add_second_direction(uint8_t* rgba, size_t side) {
    for (size_t y = 0; y < side; ++y)
        for (size_t x = 0; x < side; ++x) rgba[4 * (y * side + x) + 1] = rgba[4 * (x * side + side - 1 - y)];
}

void paint_gradient(const Gradient& gradient, uint32_t width, uint8_t* rgba) {
    const GradientRamp ramp(gradient);
    for (uint32_t x = 0; x < width; ++x) {
        const Color color = ramp.at(static_cast<float>(x) / static_cast<float>(width - 1));
        for (const float channel : {color.r, color.g, color.b, color.a})
            *rgba++ = static_cast<uint8_t>(std::clamp(channel, 0.0f, 1.0f) * 255 + 0.5f);
    }
}

uint32_t big_endian(std::string_view bytes, size_t at, size_t size) {
    uint32_t value = 0;
    for (const char byte : bytes.substr(at, size)) value = value << 8 | static_cast<uint8_t>(byte);
    return value;
}

ImageSize jpeg_size(std::string_view bytes) {
    for (size_t at = 2; at + 9 <= bytes.size() && bytes[at] == '\xff';) {
        const auto marker = static_cast<uint8_t>(bytes[at + 1]);
        if (marker >= 0xc0 && marker <= 0xc2) return {big_endian(bytes, at + 7, 2), big_endian(bytes, at + 5, 2)};
        at += marker == 0xff ? 1 : 2 + big_endian(bytes, at + 2, 2);
    }
    return {};
}

} // namespace

void paint_texture(const hibana_texture& texture, uint8_t* rgba) {
    if (texture.builtin) texture.builtin->paint(rgba, texture.target);
    else if (texture.gradient) paint_gradient(*texture.gradient, texture.width, rgba);
    else paint_field(texture, rgba);
    if (texture.directions) add_second_direction(rgba, texture.width);
}

ImageSize image_size(std::string_view bytes) {
    ImageSize size;
    if (bytes.size() >= 24 && bytes.starts_with("\x89PNG\r\n\x1a\n"))
        size = {big_endian(bytes, 16, 4), big_endian(bytes, 20, 4)};
    if (bytes.starts_with("\xff\xd8")) size = jpeg_size(bytes);
    return size.height > 0 ? size : ImageSize{};
}

} // namespace hibana
