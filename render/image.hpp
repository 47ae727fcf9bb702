// A texture's pixels, whichever kind it is.
#pragma once

#include <hibana/hibana.h>

#include <span>
#include <unordered_map>
#include <vector>

namespace hibana::render {

// Premultiplied RGBA, ready to upload.
using Texels = std::vector<uint8_t>;
using PixelsByKey = std::unordered_map<uint64_t, Texels>;

inline uint64_t key_of(const hibana_texture_info& info) { return info.premultiplied ? ~info.key : info.key; }

// Each throws Failure.
hibana_texture_info describe(const hibana_texture* texture);
void decode(const hibana_texture* texture, std::span<uint8_t> rgba);
Texels texels_of(const hibana_texture* texture);
PixelsByKey pixels_of(const hibana_effect* effect);

void premultiply(std::span<uint8_t> rgba);

} // namespace hibana::render
