// Uploaded textures, premultiplied and with mipmaps, by their contents' key.
#pragma once

#include "render/eviction.hpp"
#include "render/gl.hpp"
#include "render/image.hpp"

#include <unordered_map>

namespace hibana::render {

struct GlTexture {
    GLuint name = 0;
    uint32_t width = 0; // 0 for one of the host's
    uint32_t height = 0;
};

class TextureCache {
public:
    explicit TextureCache(const Gl& gl) : gl_(gl) {}
    ~TextureCache();
    TextureCache(const TextureCache&) = delete;
    TextureCache& operator=(const TextureCache&) = delete;

    // These two may bind a texture to the active unit, and throw Failure. A null texture is white.
    GlTexture get(const hibana_texture* texture, const hibana_gl_options& options);
    void pin(const hibana_texture* texture, const PixelsByKey& ready);

    void drop_unused(); // and notes the time for the uses that follow
    void drop_all();

    uint32_t count() const;
    uint64_t bytes() const { return bytes_; }
    uint32_t decoded() const { return decoded_; }

private:
    struct Entry {
        GLuint name = 0;
        uint64_t bytes = 0;
        std::string error; // kept so that a damaged image is not decoded again every frame
        Clock::time_point last_use;
        bool pinned = false;
    };

    Entry& entry_for(const hibana_texture* texture, const hibana_texture_info& info, const Texels* ready = nullptr);
    Entry load(const hibana_texture* texture, const hibana_texture_info& info, const Texels* ready);
    GLuint upload(uint32_t width, uint32_t height, const uint8_t* rgba) const;

    const Gl& gl_;
    std::unordered_map<uint64_t, Entry> entries_;
    uint64_t bytes_ = 0;
    uint32_t decoded_ = 0;
    GLuint white_ = 0;
    Clock::time_point now_ = Clock::now();
};

} // namespace hibana::render
