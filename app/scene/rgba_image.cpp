#include "app/scene/rgba_image.hpp"

#include <hibana/hibana_gl.h>

#include <algorithm>
#include <stdexcept>

namespace hibana {
namespace {

void straighten(std::vector<uint8_t>& pixels) {
    for (size_t pixel = 0; pixel < pixels.size(); pixel += 4) {
        const int alpha = pixels[pixel + 3];
        for (size_t channel = pixel; alpha > 0 && channel < pixel + 3; ++channel)
            pixels[channel] = static_cast<uint8_t>(std::min((pixels[channel] * 255 + alpha / 2) / alpha, 255));
    }
}

} // namespace

RgbaImage decode_texture(const hibana_texture* texture) {
    hibana_texture_info info{};
    hibana_texture_describe(texture, &info, sizeof info);
    RgbaImage image{int(info.width), int(info.height), std::vector<uint8_t>(size_t{4} * info.width * info.height)};
    char error[1024];
    if (hibana_gl_decode_texture(texture, image.pixels.data(), image.pixels.size(), error, sizeof error))
        throw std::runtime_error(error);
    if (info.premultiplied) straighten(image.pixels);
    return image;
}

} // namespace hibana
