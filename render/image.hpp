// A texture's pixels, whichever kind it is.
#pragma once

#include <hibana/hibana.h>

#include <span>

namespace hibana::render {

// Each throws Failure.
hibana_texture_info describe(const hibana_texture* texture);
void decode(const hibana_texture* texture, std::span<uint8_t> rgba);

void premultiply(std::span<uint8_t> rgba);

} // namespace hibana::render
