#include "app/preview/plane_image.hpp"

#include "core/noise/noise_colors.hpp"

#include <glm/geometric.hpp>

#include <cstring>

namespace hibana {
namespace {

constexpr size_t color_table_size = 4097; // odd, so that 0 has an entry of its own

void color_by_table(const std::vector<float>& values, const Gradient& gradient, uint8_t* rgba) {
    constexpr float half = (color_table_size - 1) / 2.0f;
    std::vector<float> steps(color_table_size);
    for (size_t i = 0; i < color_table_size; ++i) steps[i] = static_cast<float>(i) / half - 1;
    std::vector<uint8_t> table(4 * color_table_size);
    FieldColors(gradient).to_rgba8(steps, table.data());
    for (const float value : values) {
        const auto entry = static_cast<uint32_t>(std::min(std::max(value * half + (half + 0.5f), 0.0f), 2 * half));
        std::memcpy(rgba, &table[size_t{4} * entry], 4);
        rgba += 4;
    }
}

// Calls shade(pixel, normal) for each sample. The normal's x is right, and its y up.
template <class Shade>
void shade_by_normals(const PlaneSamples& samples, glm::vec2 steepness, Image& image, const Shade& shade) {
    const glm::uvec2 last = samples.size - 1u;
    for (uint32_t y = 0; y <= last.y; ++y) {
        const float* const row = &samples.values[size_t{y} * samples.size.x];
        const float* const above = y > 0 ? row - samples.size.x : row;
        const float* const below = y < last.y ? row + samples.size.x : row;
        for (uint32_t x = 0; x <= last.x; ++x) {
            const float across = row[x > 0 ? x - 1 : x] - row[std::min(x + 1, last.x)];
            shade(image.pixel(x, y), glm::normalize(glm::vec3(glm::vec2(across, below[x] - above[x]) * steepness, 1)));
        }
    }
}

} // namespace

Image plane_image(const PlaneSamples& samples, const Gradient& gradient, Levels levels) {
    Image image(samples.size.x, samples.size.y);
    if (levels == Levels::peak && gradient.keys.empty()) {
        std::fill(image.rgba.begin(), image.rgba.end(), 255);
        const float peak = peak_of(samples.values);
        for (size_t i = 0; i < samples.values.size(); ++i)
            std::fill_n(&image.rgba[i * 4], 3, static_cast<uint8_t>(peak_level(samples.values[i], peak)));
    } else if (samples.values.size() > color_table_size) {
        color_by_table(samples.values, gradient, image.rgba.data());
    } else {
        FieldColors(gradient).to_rgba8(samples.values, image.rgba.data());
    }
    return image;
}

Image plane_image(const PlaneSamples& samples, const Gradient& gradient, Levels levels, const PlaneLook& look,
                  glm::dvec2 extent) {
    if (look.view == PlaneView::color) return plane_image(samples, gradient, levels);
    if (look.view == PlaneView::height || samples.values.empty()) return plane_image(samples, {}, levels);

    const glm::vec2 steepness = glm::vec2(glm::dvec2(samples.size) / extent) * (look.strength / 2);
    if (look.view == PlaneView::normal) {
        Image image(samples.size.x, samples.size.y);
        shade_by_normals(samples, steepness, image, [](uint8_t* pixel, glm::vec3 normal) {
            for (int axis = 0; axis < 3; ++axis) pixel[axis] = static_cast<uint8_t>(normal[axis] * 127.5f + 128);
            pixel[3] = 255;
        });
        return image;
    }
    const Gradient clay{{{0, {0.74f, 0.72f, 0.68f, 1}}}};
    Image image = plane_image(samples, gradient.keys.empty() ? clay : gradient, Levels::fixed);
    const glm::vec3 light =
        glm::normalize(glm::vec3(look.light, std::sqrt(std::max(1 - glm::dot(look.light, look.light), 0.01f))));
    shade_by_normals(samples, steepness, image, [&](uint8_t* pixel, glm::vec3 normal) {
        const float brightness = 0.3f + std::max(glm::dot(normal, light), 0.0f);
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] = static_cast<uint8_t>(std::min(static_cast<float>(pixel[channel]) * brightness, 255.0f));
    });
    return image;
}

} // namespace hibana
