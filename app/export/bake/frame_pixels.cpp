#include "app/export/bake/frame_pixels.hpp"

#include <algorithm>
#include <cstdlib>

namespace hibana {
namespace {

bool is_lit(const uint8_t* pixel) { return (pixel[0] | pixel[1] | pixel[2] | pixel[3]) != 0; }

// Gives each pixel without a colour that of the nearest one with a colour, by a flood outwards.
void spread_colors(Image& image) {
    const uint32_t count = image.width * image.height;
    std::vector<bool> colored(count);
    std::vector<uint32_t> queue;
    for (uint32_t i = 0; i < count; ++i) {
        colored[i] = image.rgba[size_t{i} * 4 + 3] > 0;
        if (colored[i]) queue.push_back(i);
    }
    for (size_t next = 0; next < queue.size(); ++next) {
        const uint32_t from = queue[next], x = from % image.width;
        const auto spread_to = [&](uint32_t to) {
            if (colored[to]) return;
            colored[to] = true;
            std::copy_n(&image.rgba[size_t{from} * 4], 3, &image.rgba[size_t{to} * 4]);
            queue.push_back(to);
        };
        if (x > 0) spread_to(from - 1);
        if (x + 1 < image.width) spread_to(from + 1);
        if (from >= image.width) spread_to(from - image.width);
        if (from + image.width < count) spread_to(from + image.width);
    }
}

} // namespace

Image downsample(const Image& image, uint32_t factor) {
    if (factor == 1) return image;
    Image small(image.width / factor, image.height / factor);
    const uint32_t area = factor * factor;
    for (uint32_t y = 0; y < small.height; ++y) {
        for (uint32_t x = 0; x < small.width; ++x) {
            uint32_t sums[4] = {};
            for (uint32_t row = 0; row < factor; ++row) {
                const uint8_t* samples = image.pixel(x * factor, y * factor + row);
                for (uint32_t i = 0; i < factor * 4; ++i) sums[i % 4] += samples[i];
            }
            for (int c = 0; c < 4; ++c) small.pixel(x, y)[c] = static_cast<uint8_t>((sums[c] + area / 2) / area);
        }
    }
    return small;
}

bool is_blank(const Image& image) {
    return std::all_of(image.rgba.begin(), image.rgba.end(), [](uint8_t byte) { return byte == 0; });
}

bool touches_edge(const Image& image) {
    for (uint32_t x = 0; x < image.width; ++x)
        if (is_lit(image.pixel(x, 0)) || is_lit(image.pixel(x, image.height - 1))) return true;
    for (uint32_t y = 0; y < image.height; ++y)
        if (is_lit(image.pixel(0, y)) || is_lit(image.pixel(image.width - 1, y))) return true;
    return false;
}

int largest_difference(const Image& a, const Image& b) {
    int largest = 0;
    for (size_t i = 0; i < a.rgba.size(); ++i) largest = std::max(largest, std::abs(a.rgba[i] - b.rgba[i]));
    return largest;
}

void straighten(Image& image) {
    for (size_t i = 0; i < image.rgba.size(); i += 4) {
        uint8_t* pixel = &image.rgba[i];
        const uint8_t alpha = pixel[3] = *std::max_element(pixel, pixel + 4);
        if (alpha == 0) continue;
        for (int c = 0; c < 3; ++c) pixel[c] = static_cast<uint8_t>((pixel[c] * 255 + alpha / 2) / alpha);
    }
    spread_colors(image);
}

void lay_over(Image& backdrop, const Image& layer, bool premultiplied) {
    for (size_t i = 0; i < layer.rgba.size(); i += 4) {
        const int alpha = layer.rgba[i + 3], weight = premultiplied ? 255 : alpha;
        for (size_t c = i; c < i + 3; ++c)
            backdrop.rgba[c] = static_cast<uint8_t>(
                std::min((layer.rgba[c] * weight + backdrop.rgba[c] * (255 - alpha) + 127) / 255, 255));
    }
}

} // namespace hibana
