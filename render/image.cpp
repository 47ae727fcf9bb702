#include "render/image.hpp"

#include "render/failure.hpp"

#include <climits>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string_view>

namespace {

// A small file can inflate to gigabytes, whatever its header says. The decoder's hooks take no user
// pointer, so the most that one of its blocks may hold is kept here.
thread_local size_t largest_block = 0;

void* bounded_realloc(void* memory, size_t size) { return size > largest_block ? nullptr : std::realloc(memory, size); }

} // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#define STBI_MALLOC(size) bounded_realloc(nullptr, size)
#define STBI_REALLOC(memory, size) bounded_realloc(memory, size)
#define STBI_FREE(memory) std::free(memory)
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

namespace hibana::render {
namespace {

Failure damaged(const hibana_texture_info& info, const std::string& reason) {
    return {HIBANA_ERROR_TEXTURE,
            "the image \"" + std::string(info.name) + "\" is damaged (" + reason + "); save it again as PNG or JPEG"};
}

// The decoder would paint the missing part of a JPEG grey, and say nothing.
bool is_cut_jpeg(std::string_view file) {
    return file.starts_with("\xff\xd8") && file.find("\xff\xd9", file.find("\xff\xda")) == std::string_view::npos;
}

void decode_file(const hibana_texture_info& info, std::span<uint8_t> rgba) {
    if (info.encoded_size > INT_MAX) throw damaged(info, "over 2 GB");
    if (is_cut_jpeg({static_cast<const char*>(info.encoded), info.encoded_size})) throw damaged(info, "cut short");

    // Room for 16-bit channels, for JPEG's padding to whole blocks, and for buffers that grow by doubling.
    largest_block = size_t{16} * (info.width + 32) * (info.height + 32) + 2 * info.encoded_size + (1u << 20);
    int width = 0, height = 0, channels = 0;
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(static_cast<const stbi_uc*>(info.encoded), int(info.encoded_size), &width, &height,
                              &channels, STBI_rgb_alpha),
        stbi_image_free);
    if (!pixels) throw damaged(info, stbi_failure_reason() ? stbi_failure_reason() : "unreadable");
    if (uint32_t(width) != info.width || uint32_t(height) != info.height) throw damaged(info, "it states two sizes");
    std::memcpy(rgba.data(), pixels.get(), rgba.size());
}

} // namespace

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

    if (info.kind == HIBANA_TEXTURE_ENCODED) decode_file(info, rgba.first(size));
    else if (const hibana_status status = hibana_texture_pixels(texture, rgba.data(), size))
        throw Failure{status, hibana_status_message(status)};
}

void premultiply(std::span<uint8_t> rgba) {
    for (size_t pixel = 0; pixel < rgba.size(); pixel += 4)
        for (size_t channel = pixel; channel < pixel + 3; ++channel)
            rgba[channel] = static_cast<uint8_t>((rgba[channel] * rgba[pixel + 3] + 127) / 255);
}

} // namespace hibana::render
