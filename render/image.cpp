#include "render/image.hpp"

#include "render/failure.hpp"

namespace hibana::render {

// Whole pixels and 16-bit products, so that the compiler vectorises the loop.
void premultiply(std::span<uint8_t> rgba) {
    for (size_t at = 0; at < rgba.size(); at += 4) {
        uint8_t* pixel = rgba.data() + at;
        const uint8_t alpha = pixel[3];
        for (int channel = 0; channel < 3; ++channel)
            pixel[channel] = static_cast<uint8_t>(static_cast<uint16_t>(pixel[channel] * alpha + 127) / 255);
    }
}

hibana_texture_info describe(const hibana_texture* texture) {
    hibana_texture_info info{};
    if (const hibana_status status = hibana_texture_describe(texture, &info, sizeof info))
        throw Failure{status, "that is not a texture"};
    return info;
}

void decode(const hibana_texture* texture, std::span<uint8_t> rgba) {
    const hibana_texture_info info = describe(texture);
    const size_t size = size_t{4} * info.width * info.height;
    if (info.kind == HIBANA_TEXTURE_EXTERNAL)
        throw Failure{HIBANA_ERROR_TEXTURE, "read_texture kept \"" + std::string(info.name) + "\" to itself"};
    if (rgba.size() < size) throw Failure{HIBANA_ERROR_BUFFER, "the pixels need " + std::to_string(size) + " bytes"};

    char reason[128];
    const hibana_status status = hibana_texture_decode(texture, rgba.data(), size, reason, sizeof reason);
    if (status == HIBANA_ERROR_TEXTURE)
        throw Failure{status, "the image \"" + std::string(info.name) + "\" is damaged (" + reason +
                                  "); save it again as PNG or JPEG"};
    if (status != HIBANA_OK) throw Failure{status, hibana_status_message(status)};
}

Texels texels_of(const hibana_texture* texture) {
    const hibana_texture_info info = describe(texture);
    Texels rgba(size_t{4} * info.width * info.height);
    decode(texture, rgba);
    // Filtering straight alpha would let the colour of clear texels leak in as a fringe.
    if (!info.premultiplied) premultiply(rgba);
    return rgba;
}

PixelsByKey pixels_of(const hibana_effect* effect) {
    PixelsByKey pixels;
    for (uint32_t i = 0; const hibana_texture* texture = hibana_effect_texture(effect, i); ++i)
        if (const hibana_texture_info info = describe(texture); info.kind != HIBANA_TEXTURE_EXTERNAL)
            pixels.emplace(key_of(info), texels_of(texture));
    return pixels;
}

} // namespace hibana::render
