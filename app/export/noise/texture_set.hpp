// A texture set is several maps of one field that are exported together, and match pixel for pixel.
#pragma once

#include "app/export/noise/noise_image.hpp"

namespace hibana {

struct NoiseFile {
    std::filesystem::path path;
    NoiseSettings settings; // never those of a set
};

// Just `file`, unless the map is a set. Then "lava.png" gives lava_color.png, lava_height.png and lava_normal.png,
// and lava_packed.png too if a channel has a field. So does "lava_color.png".
std::vector<NoiseFile> noise_files(const NoiseSettings& settings, const std::filesystem::path& file);

} // namespace hibana
