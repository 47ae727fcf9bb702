#include "app/preview/texture_image.hpp"

#include "app/common/error.hpp"

#include <hibana/hibana_gl.h>

#include <algorithm>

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

Image decode_texture(const hibana_texture* texture) {
    hibana_texture_info info{};
    hibana_texture_describe(texture, &info, sizeof info);
    Image image(info.width, info.height);
    char error[1024];
    if (hibana_gl_decode_texture(texture, image.rgba.data(), image.rgba.size(), error, sizeof error))
        throw InputError(error);
    if (info.premultiplied) straighten(image.rgba);
    return image;
}

} // namespace hibana
