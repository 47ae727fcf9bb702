#pragma once

#include "app/common/image.hpp"

#include <hibana/hibana.h>

namespace hibana {

// Any texture of an effect, with straight alpha. Throws InputError for a damaged image.
Image decode_texture(const hibana_texture* texture);

} // namespace hibana
