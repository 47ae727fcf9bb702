// Images in formats that artists have and games' runtimes do not read.
#pragma once

#include "app/common/image.hpp"

namespace hibana {

inline constexpr std::string_view convertible_image_extensions[] = {".tga", ".bmp", ".webp", ".tif", ".tiff"};

bool is_convertible_image(const std::filesystem::path& file); // by its extension, in any case

// TGA, BMP, WebP or TIFF. Throws InputError for damage, and past the limits on textures.
Image decode_convertible_image(std::string_view bytes);

// A PNG beside `file` with its pixels: NAME.png, or else NAME-2.png and so on. One that already holds those pixels is
// used again, and no file is replaced. Throws InputError.
std::filesystem::path convert_to_png(const std::filesystem::path& file);

} // namespace hibana
