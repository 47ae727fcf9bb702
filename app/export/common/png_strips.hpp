// Large PNG files, computed and compressed on all threads without ever being whole in memory.
#pragma once

#include "app/common/output_file.hpp"
#include "app/export/common/strips.hpp"

#include <functional>

namespace hibana {

struct PngLayout {
    uint32_t width;
    uint32_t height;
    uint32_t channels; // 1 grey, 3 RGB, 4 RGBA
    uint32_t depth;    // 8 or 16 bits
};

// `pixels` gives a strip's samples, 16-bit ones with the high byte first, and is called on any thread.
// The file carries no colour profile, since its values may be data. The caller commits it.
void write_png_strips(OutputFile& file, const PngLayout& layout, const ExportJob& job,
                      const std::function<std::vector<uint8_t>(Strip)>& pixels);

} // namespace hibana
