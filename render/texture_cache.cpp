#include "render/texture_cache.hpp"

#include <algorithm>

namespace hibana::render {
namespace {

std::string quoted(const hibana_texture_info& info) { return "the image \"" + std::string(info.name) + "\""; }

} // namespace

TextureCache::~TextureCache() {
    drop_all();
    gl_.DeleteTextures(1, &white_);
}

GlTexture TextureCache::get(const hibana_texture* texture, const hibana_gl_options& options) {
    if (!texture) {
        constexpr uint8_t texel[] = {255, 255, 255, 255};
        if (!white_) white_ = upload(1, 1, texel);
        return {white_, 1, 1};
    }
    const hibana_texture_info info = describe(texture);
    if (info.kind != HIBANA_TEXTURE_EXTERNAL) return {entry_for(texture, info).name, info.width, info.height};

    const GLuint name = options.external_texture ? options.external_texture(options.user, info.name) : 0;
    if (name) return {name};
    throw Failure{HIBANA_ERROR_TEXTURE, quoted(info) + " is external; supply it through the external_texture option"};
}

void TextureCache::pin(const hibana_texture* texture, const PixelsByKey& ready) {
    const hibana_texture_info info = describe(texture);
    if (info.kind == HIBANA_TEXTURE_EXTERNAL) return;
    const auto found = ready.find(key_of(info));
    entry_for(texture, info, found == ready.end() ? nullptr : &found->second).pinned = true;
}

TextureCache::Entry& TextureCache::entry_for(const hibana_texture* texture, const hibana_texture_info& info,
                                             const Texels* ready) {
    const uint64_t key = key_of(info);
    auto found = entries_.find(key);
    if (found == entries_.end()) {
        found = entries_.emplace(key, load(texture, info, ready)).first;
        bytes_ += found->second.bytes;
    }
    Entry& entry = found->second;
    entry.last_use = now_;
    if (!entry.name) throw Failure{HIBANA_ERROR_TEXTURE, entry.error};
    return entry;
}

TextureCache::Entry TextureCache::load(const hibana_texture* texture, const hibana_texture_info& info,
                                       const Texels* ready) {
    if (std::max(info.width, info.height) > gl_.largest_texture)
        return {.error = quoted(info) + " is " + std::to_string(info.width) + " by " + std::to_string(info.height) +
                         " pixels; scale it down to this driver's limit of " + std::to_string(gl_.largest_texture)};

    const auto uploaded = [&](const Texels& rgba) -> Entry {
        return {.name = upload(info.width, info.height, rgba.data()), .bytes = rgba.size() * 4 / 3};
    };
    if (ready && ready->size() == size_t{4} * info.width * info.height) return uploaded(*ready);
    ++decoded_;
    try {
        return uploaded(texels_of(texture));
    } catch (const Failure& failure) {
        if (failure.status != HIBANA_ERROR_TEXTURE) throw;
        return {.error = failure.message};
    }
}

GLuint TextureCache::upload(uint32_t width, uint32_t height, const uint8_t* rgba) const {
    GLuint name = 0;
    gl_.GenTextures(1, &name);
    gl_.BindTexture(GL_TEXTURE_2D, name);
    gl_.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, GLsizei(width), GLsizei(height), 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    gl_.GenerateMipmap(GL_TEXTURE_2D);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    gl_.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return name;
}

void TextureCache::drop_unused() {
    // Measured to the previous draw, so that a pause in drawing does not age what was in use.
    const Clock::time_point previous_draw = now_;
    now_ = Clock::now();
    std::erase_if(entries_, [&](const auto& item) {
        const Entry& entry = item.second;
        if (entry.pinned || !should_drop(previous_draw - entry.last_use, bytes_)) return false;
        gl_.DeleteTextures(1, &entry.name);
        bytes_ -= entry.bytes;
        return true;
    });
}

void TextureCache::drop_all() {
    for (const auto& item : entries_) gl_.DeleteTextures(1, &item.second.name);
    entries_.clear();
    bytes_ = 0;
}

uint32_t TextureCache::count() const {
    return uint32_t(std::count_if(entries_.begin(), entries_.end(), [](const auto& item) { return item.second.name; }));
}

} // namespace hibana::render
