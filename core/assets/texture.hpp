// What a hibana_texture handle points to. Pixels are made on request, so loading a preset stays quick.
#pragma once

#include "core/assets/builtin.hpp"
#include "core/noise/noise_field.hpp"

struct hibana_texture {
    std::string name;
    uint64_t key = 0;
    hibana_texture_kind kind = HIBANA_TEXTURE_PIXELS;
    uint32_t width = 0;
    uint32_t height = 0;
    bool premultiplied = false;

    // One of these four is the source.
    std::string encoded;
    const hibana::BuiltinTexture* builtin = nullptr;
    const hibana::NoiseField* field = nullptr;
    const hibana::Gradient* gradient = nullptr;

    hibana::SimdTarget target = hibana::best_simd_target(); // for painting a built-in one

    // For a field: frames of its period, a round edge, plain grey levels for erosion, and for a second texture
    // another part of the field in green.
    uint32_t columns = 1;
    uint32_t rows = 1;
    uint32_t frames = 1;
    float fade = 0;
    bool grey = false;
    bool directions = false;

    // True only where that is known without looking at the pixels.
    bool is_grey() const { return builtin ? !builtin->colored : field && field->desc().gradient.keys.empty(); }
};

namespace hibana {

// For HIBANA_TEXTURE_PIXELS.
void paint_texture(const hibana_texture& texture, uint8_t* rgba);

struct ImageSize {
    uint32_t width = 0; // 0 when the bytes are not a PNG or a JPEG
    uint32_t height = 0;
};

// From the header alone; the runtime has no image decoder.
ImageSize image_size(std::string_view bytes);

} // namespace hibana
