// A noise texture as rows of samples, whatever file they go to.
#pragma once

#include "app/export/common/sheet_grid.hpp"
#include "app/export/common/strips.hpp"
#include "core/desc/export_desc.hpp"
#include "core/noise/noise_colors.hpp"
#include "core/noise/noise_field.hpp"

#include <array>
#include <optional>

namespace hibana {

inline constexpr uint32_t max_noise_side = 65536;
inline constexpr uint64_t max_noise_pixels = uint64_t{1} << 30;

struct PixelRect {
    uint32_t x = 0;
    uint32_t y = 0;
    uint32_t width = 0;
    uint32_t height = 0;

    bool operator==(const PixelRect&) const = default;
};

struct NoiseSettings {
    std::string field; // empty for the first
    uint32_t width = 512;
    uint32_t height = 512;
    std::optional<PixelRect> crop;
    bool shared_edge = false; // one more row and column: the first of the next tile
    double time = 0;

    NoiseMap map = NoiseMap::height;
    Levels levels = Levels::fixed;
    uint32_t depth = 0; // 8 or 16 bits; 0 for the format's usual
    NormalConvention convention = NormalConvention::opengl;
    float strength = 0.5f;               // of normals: how many cells high a value of 1 stands
    std::array<std::string, 4> channels; // the fields packed into R, G, B and A; empty for none

    NoiseSheet sheet = NoiseSheet::none;
    uint32_t frames = 16;
    uint32_t columns = 0; // 0 chooses
    double duration = 0;  // of an animation; 0 for the field's period
    bool loop = false;    // makes the animation loop even if the field does not

    bool operator==(const NoiseSettings&) const = default;
};

class NoiseImage {
public:
    // Computes nothing yet. The map must not be a set. Throws BadSettings, or InputError when the preset lacks what is
    // asked for.
    NoiseImage(const EffectDesc& desc, const NoiseSettings& settings, SimdTarget simd = best_simd_target());

    uint32_t width() const { return window_.width * grid_.columns; }
    uint32_t height() const { return window_.height * grid_.rows(); }
    uint32_t channels() const { return channels_; }
    bool holds_color() const { return settings_.map == NoiseMap::color; }
    const SheetGrid& grid() const { return grid_; }
    double duration() const { return duration_; }
    const std::vector<std::string>& warnings() const { return warnings_; }

    // Peak levels need this first. It looks at whole planes, so that crops of one plane match.
    void find_peaks(const ExportJob& job);

    // Heights as the field gives them; colours and normals from 0 to 1. Blank cells and channels are 0.
    std::vector<float> values(Strip strip) const;

    // The same from 0 to `white`, which is 255 or 65535.
    std::vector<uint16_t> levels(Strip strip, uint32_t white) const;

private:
    struct Source {
        NoiseField field;
        uint32_t channel;
        float peak = 1;
    };

    void add_source(const FieldDesc& field, FieldList fields, uint32_t channel, SimdTarget simd);
    std::vector<float> sample(const Source& source, uint32_t frame, const PixelRect& rect, int border) const;
    std::vector<float> cell_rows(uint32_t frame, const PixelRect& rect) const;
    std::vector<float> colors(uint32_t frame, const PixelRect& rect) const;
    std::vector<float> normals(uint32_t frame, const PixelRect& rect) const;
    std::vector<float> rows_with_blanks(Strip strip) const;

    NoiseSettings settings_;
    PixelRect window_; // of each frame
    SheetGrid grid_;
    uint32_t channels_ = 1;
    double duration_ = 0;
    std::vector<Source> sources_;
    std::vector<std::string> warnings_;
};

} // namespace hibana
