// Images as other tools embed them. All of these throw InputError for damaged or oversized data.
#pragma once

#include "app/common/image.hpp"

namespace hibana {

inline constexpr size_t max_imported_image_bytes = 32u << 20;
inline constexpr uint32_t max_imported_image_side = 4096;

// Undoes base64, and then gzip or zlib if either was used.
std::string unpack_embedded_image(std::string_view base64);

bool is_tiff(std::string_view bytes);
Image decode_tiff(std::string_view bytes); // with straight alpha

} // namespace hibana
