#pragma once

#include "app/common/image.hpp"
#include "app/export/common/export.hpp"

namespace hibana {

// Frames with straight alpha, played for ever. A quality of 100 is lossless.
std::string encode_animated_webp(const std::vector<Image>& frames, double fps, int quality, const ExportJob& job);

} // namespace hibana
