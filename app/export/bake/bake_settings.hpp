// How an effect is to be turned into pictures.
#pragma once

#include "app/export/common/sheet_grid.hpp"
#include "core/desc/export_desc.hpp"

#include <filesystem>
#include <optional>

namespace hibana {

inline constexpr uint32_t max_frame_side = 8192; // after supersampling
inline constexpr uint32_t max_supersample = 8;
inline constexpr uint32_t max_padding = 64;
inline constexpr uint32_t max_bake_sheet_side = 16384;
inline constexpr uint64_t max_bake_pixels = uint64_t{1} << 28; // of all frames, which are held in memory
inline constexpr double max_bake_seconds = 600;                // of the start, and of the duration
inline constexpr double max_bake_fps = 240;
inline constexpr double min_bake_zoom = 0.1;
inline constexpr double max_bake_zoom = 20;

enum class BakeAlpha : uint8_t { premultiplied, straight, opaque }; // opaque: on the preview's background

struct BakeSettings {
    BakeFormat format = BakeFormat::sheet;
    uint32_t width = 256; // of a frame
    uint32_t height = 256;
    Framing framing = Framing::automatic;
    double zoom = 1; // above 1, gives up stray sparks for a larger picture of the rest
    uint32_t supersample = 2;
    std::optional<BakeAlpha> alpha;
    bool bloom = true; // the preview's, if it has any

    // Any two of these settle the third; the effect suggests a duration, and 30 fps is usual.
    std::optional<uint32_t> frames;
    std::optional<double> fps;
    std::optional<double> duration;
    double start = 0; // within the period, for a loop
    bool loop = false;

    uint32_t columns = 0; // 0 chooses
    uint32_t padding = 2; // round each frame
    bool power_of_two = false;
    std::filesystem::path atlas; // empty puts it beside the sheet
    int quality = 90;            // of WebP; 100 is lossless

    // WebP has no way to say that it is premultiplied, and is mostly for showing to people.
    BakeAlpha chosen_alpha() const {
        return alpha.value_or(format == BakeFormat::webp ? BakeAlpha::opaque : BakeAlpha::premultiplied);
    }

    bool operator==(const BakeSettings&) const = default;
};

} // namespace hibana
