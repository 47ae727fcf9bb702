#include "app/export/noise/noise_image.hpp"

#include "core/noise/flatness.hpp"
#include "core/noise/noise_rules.hpp"
#include "core/platform/assert.hpp"

#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace hibana {
namespace {

constexpr float blank = std::numeric_limits<float>::quiet_NaN();

PixelRect window_of(const NoiseSettings& settings) {
    const uint32_t width = settings.width, height = settings.height;
    if (width == 0 || height == 0 || width > max_noise_side || height > max_noise_side)
        throw BadSettings(fmt::format("{}x{} is impossible: each side must be from 1 to the limit of {} pixels", width,
                                      height, max_noise_side));
    PixelRect window = settings.crop.value_or(PixelRect{0, 0, width, height});
    if (window.width == 0 || window.height == 0) throw BadSettings("the crop must be at least 1 pixel wide and high");
    if (uint64_t{window.x} + window.width > width || uint64_t{window.y} + window.height > height)
        throw BadSettings(fmt::format("the crop {},{},{},{} reaches outside the {}x{} picture", window.x, window.y,
                                      window.width, window.height, width, height));
    window.width += settings.shared_edge;
    window.height += settings.shared_edge;
    return window;
}

SheetGrid grid_of(const NoiseSettings& settings, const PixelRect& window) {
    const bool sheet = settings.sheet != NoiseSheet::none;
    if (sheet && (settings.frames == 0 || settings.frames > max_sheet_frames))
        throw BadSettings(fmt::format("a sheet holds from 1 to the limit of {} frames", max_sheet_frames));
    const SheetGrid grid =
        sheet ? sheet_grid(settings.frames, settings.columns, window.width, window.height) : SheetGrid{};
    const uint64_t width = uint64_t{window.width} * grid.columns, height = uint64_t{window.height} * grid.rows();
    if (width > max_noise_side || height > max_noise_side || width * height > max_noise_pixels)
        throw BadSettings(fmt::format("the picture would be {}x{}, and the limit is {} pixels a side and {} in all "
                                      "(32768x32768); make it smaller, or export it in crops",
                                      width, height, max_noise_side, max_noise_pixels));
    return grid;
}

bool has_transparency(const Gradient& gradient) {
    return std::any_of(gradient.keys.begin(), gradient.keys.end(), [](const auto& key) { return key.color.a < 1; });
}

} // namespace

NoiseImage::NoiseImage(const EffectDesc& desc, const NoiseSettings& settings, SimdTarget simd)
    : settings_(settings), window_(window_of(settings)), grid_(grid_of(settings, window_)),
      duration_(settings.duration) {
    HIBANA_ASSERT(settings.map != NoiseMap::set);
    if (settings.map == NoiseMap::packed) {
        for (uint32_t channel = 0; channel < 4; ++channel)
            if (const std::string& name = settings.channels[channel]; !name.empty())
                add_source(part_named(desc.fields, name, "field"), desc.fields, channel, simd);
        if (sources_.empty()) throw BadSettings("choose a field for at least one channel");
        channels_ = settings.channels[3].empty() ? 3 : 4;
        return;
    }
    const FieldDesc& field = part_named(desc.fields, settings.field, "field");
    add_source(field, desc.fields, 0, simd);
    if (settings.map == NoiseMap::normal) channels_ = 3;
    if (settings.map == NoiseMap::color) channels_ = has_transparency(field.gradient) ? 4 : 3;
}

void NoiseImage::add_source(const FieldDesc& field, FieldList fields, uint32_t channel, SimdTarget simd) {
    const std::string name = "the field " + in_quotes(field.name);
    if (settings_.sheet == NoiseSheet::volume && field.dimensions != 3)
        throw InputError(name + " is flat, so it has no volume; set its dimensions to 3");

    const bool animated = settings_.sheet == NoiseSheet::animation;
    NoiseField noise(field, fields, simd);
    if (duration_ == 0) duration_ = noise.period();
    const bool loops = noise.repeats_after(duration_);
    if (animated && !noise.moves()) warnings_.push_back(name + " has a speed of 0, so every frame is the same");
    else if (animated && !loops && !settings_.loop)
        warnings_.push_back(fmt::format("{} does not repeat after {:g} s, so the sheet will jump when it starts "
                                        "again; turn on loop",
                                        name, duration_));
    if (animated && settings_.loop && !loops) noise = NoiseField(repeating(field, duration_), fields, simd);
    if (std::string reason = why_flat(noise, {settings_.width, settings_.height}, settings_.time); !reason.empty())
        warnings_.push_back(std::move(reason));
    sources_.push_back({std::move(noise), channel});
}

void NoiseImage::find_peaks(const ExportJob& job) {
    const double planes = static_cast<double>(sources_.size()) * grid_.frames;
    double done = 0;
    for (Source& source : sources_) {
        float peak = 0;
        for (uint32_t frame = 0; frame < grid_.frames; ++frame, ++done) {
            const auto peak_in = [&](Strip strip) {
                return peak_of(sample(source, frame, {0, strip.first, settings_.width, strip.rows}, 0));
            };
            for_each_strip(settings_.height, settings_.width, job.part(done / planes, (done + 1) / planes), peak_in,
                           [&](float found) { peak = std::max(peak, found); });
        }
        source.peak = peak;
    }
}

std::vector<float> NoiseImage::sample(const Source& source, uint32_t frame, const PixelRect& rect, int border) const {
    const bool volume = settings_.sheet == NoiseSheet::volume;
    Grid grid = whole_grid(source.field.desc(), settings_.width, settings_.height, volume ? grid_.frames : 1);
    grid.first = {static_cast<int>(rect.x) - border, static_cast<int>(rect.y) - border, volume ? frame : 0};
    grid.count = {rect.width + 2 * border, rect.height + 2 * border, 1};
    std::vector<float> values(size_t{grid.count.x} * grid.count.y);
    source.field.sample(grid, settings_.time + (volume ? 0 : duration_ * frame / grid_.frames), values.data());
    return values;
}

std::vector<float> NoiseImage::colors(uint32_t frame, const PixelRect& rect) const {
    const Source& source = sources_.front();
    const FieldColors gradient(source.field.desc().gradient);
    const std::vector<float> heights = sample(source, frame, rect, 0);
    std::vector<float> samples(heights.size() * channels_);
    for (size_t i = 0; i < heights.size(); ++i) {
        const Color color = gradient.at(source.peak > 0 ? heights[i] / source.peak : 0);
        const float rgba[] = {color.r, color.g, color.b, color.a};
        std::copy_n(rgba, channels_, &samples[i * channels_]);
    }
    return samples;
}

// Slopes at the edge come from the field beyond it, not from clamping, so tiles and crops join exactly.
std::vector<float> NoiseImage::normals(uint32_t frame, const PixelRect& rect) const {
    const std::vector<float> heights = sample(sources_.front(), frame, rect, 1);
    const glm::vec2 cells = sources_.front().field.desc().cells;
    const double pixels_per_cell = std::sqrt(double(settings_.width) * settings_.height / cells.x / cells.y);
    const auto across = static_cast<float>(settings_.strength * pixels_per_cell / 2);
    const float down = settings_.convention == NormalConvention::opengl ? across : -across;

    const size_t stride = rect.width + 2;
    std::vector<float> samples(size_t{rect.width} * rect.height * 3);
    float* out = samples.data();
    for (size_t y = 0; y < rect.height; ++y) {
        for (size_t at = (y + 1) * stride + 1; at < (y + 2) * stride - 1; ++at) {
            const float nx = (heights[at - 1] - heights[at + 1]) * across;
            const float ny = (heights[at + stride] - heights[at - stride]) * down;
            const float half_unit = 0.5f / std::sqrt(nx * nx + ny * ny + 1);
            *out++ = 0.5f + nx * half_unit;
            *out++ = 0.5f + ny * half_unit;
            *out++ = 0.5f + half_unit;
        }
    }
    return samples;
}

std::vector<float> NoiseImage::cell_rows(uint32_t frame, const PixelRect& rect) const {
    switch (settings_.map) {
    case NoiseMap::height: return sample(sources_.front(), frame, rect, 0);
    case NoiseMap::color: return colors(frame, rect);
    case NoiseMap::normal: return normals(frame, rect);
    case NoiseMap::packed:
    case NoiseMap::set: break;
    }
    std::vector<float> samples(size_t{rect.width} * rect.height * channels_, blank);
    for (const Source& source : sources_) {
        const std::vector<float> plane = sample(source, frame, rect, 0);
        for (size_t i = 0; i < plane.size(); ++i) samples[i * channels_ + source.channel] = plane[i];
    }
    return samples;
}

std::vector<float> NoiseImage::rows_with_blanks(Strip strip) const {
    const size_t cell_span = size_t{window_.width} * channels_, row_span = cell_span * grid_.columns;
    std::vector<float> samples(row_span * strip.rows, blank);
    for (uint32_t done = 0; done < strip.rows;) {
        const uint32_t top = (strip.first + done) % window_.height;
        const uint32_t rows = std::min(strip.rows - done, window_.height - top);
        const uint32_t leftmost = (strip.first + done) / window_.height * grid_.columns;
        for (uint32_t column = 0; column < grid_.columns && leftmost + column < grid_.frames; ++column) {
            const auto cell = cell_rows(leftmost + column, {window_.x, window_.y + top, window_.width, rows});
            for (size_t y = 0; y < rows; ++y)
                std::copy_n(&cell[y * cell_span], cell_span, &samples[(done + y) * row_span + column * cell_span]);
        }
        done += rows;
    }
    return samples;
}

std::vector<float> NoiseImage::values(Strip strip) const {
    std::vector<float> samples = rows_with_blanks(strip);
    for (float& value : samples) value = std::isnan(value) ? 0 : value;
    return samples;
}

std::vector<uint16_t> NoiseImage::levels(Strip strip, uint32_t white) const {
    const std::vector<float> samples = rows_with_blanks(strip);
    std::vector<uint16_t> result(samples.size());
    const auto convert = [&](size_t first, size_t step, const auto& level_of) {
        for (size_t i = first; i < samples.size(); i += step)
            result[i] = std::isnan(samples[i]) ? 0 : static_cast<uint16_t>(level_of(samples[i]));
    };
    if (settings_.map == NoiseMap::color || settings_.map == NoiseMap::normal) {
        convert(0, 1, [white](float unit) { return std::clamp(unit, 0.0f, 1.0f) * static_cast<float>(white) + 0.5f; });
    } else if (settings_.levels == Levels::fixed) {
        convert(0, 1, [white](float value) { return fixed_level(value, white); });
    } else {
        for (const Source& source : sources_)
            convert(source.channel, channels_, [&](float value) { return peak_level(value, source.peak, white); });
    }
    return result;
}

} // namespace hibana
