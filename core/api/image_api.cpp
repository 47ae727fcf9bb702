#include "core/assets/texture.hpp"
#include "core/base/abi.hpp"
#include "core/platform/stb_image.hpp"

#include <cstdio>

using namespace hibana;

hibana_status hibana_texture_decode(const hibana_texture* texture, uint8_t* rgba, size_t size, char* reason,
                                    size_t reason_size) {
    if (reason && reason_size > 0) *reason = '\0';
    if (!texture || !rgba || texture->kind != HIBANA_TEXTURE_ENCODED) return hibana_texture_pixels(texture, rgba, size);
    const size_t needed = size_t{4} * texture->width * texture->height;
    if (size < needed) return HIBANA_ERROR_BUFFER;
    return guarded([&] {
        const std::string fault = stb_decode(texture->encoded, texture->width, texture->height, {rgba, needed});
        if (reason) std::snprintf(reason, reason_size, "%s", fault.c_str());
        return fault.empty() ? HIBANA_OK : HIBANA_ERROR_TEXTURE;
    });
}
