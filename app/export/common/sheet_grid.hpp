#pragma once

#include <cmath>
#include <cstdint>

namespace hibana {

inline constexpr uint32_t max_sheet_frames = 4096;

// Frames on a sheet, left to right and then top to bottom.
struct SheetGrid {
    uint32_t frames = 1;
    uint32_t columns = 1;

    uint32_t rows() const { return (frames + columns - 1) / columns; }
};

// With 0 columns, picks a squarish sheet; one with no blank cell if that is at most twice as wide as high.
inline SheetGrid sheet_grid(uint32_t frames, uint32_t columns, uint32_t frame_width, uint32_t frame_height) {
    if (columns > 0) return {frames, columns};
    const double square = std::sqrt(static_cast<double>(frames) * frame_height / frame_width);
    const auto fewest = static_cast<uint32_t>(std::ceil(square));
    if (fewest >= frames) return {frames, frames};
    for (uint32_t wider = fewest; wider <= square * std::sqrt(2.0) + 1e-9; ++wider)
        if (frames % wider == 0) return {frames, wider};
    return {frames, fewest};
}

} // namespace hibana
