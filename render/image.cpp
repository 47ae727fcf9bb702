#include "render/image.hpp"

#include "render/failure.hpp"

namespace hibana::render {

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

void premultiply(std::span<uint8_t> rgba) {
    for (size_t pixel = 0; pixel < rgba.size(); pixel += 4)
        for (size_t channel = pixel; channel < pixel + 3; ++channel)
            rgba[channel] = static_cast<uint8_t>((rgba[channel] * rgba[pixel + 3] + 127) / 255);
}

} // namespace hibana::render
