#include "core/noise/noise_rules.hpp"

#include "core/base/math.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr double shortest_period = 0.01;
constexpr double longest_period = 3600;
constexpr double most_segments = 4096;
constexpr double fastest_wave = 1000;

bool is_whole(float x) { return x == std::floor(x); }

std::string count_text(float x) { return std::to_string(static_cast<int>(nearest_count(std::min(x, 1e6f)))); }

} // namespace

std::vector<Conflict> conflicts(const FieldDesc& field) {
    std::vector<Conflict> found;
    if (field.type == NoiseType::wavelet && field.dimensions == 3)
        found.push_back({"dimensions", "wavelet noise has two dimensions; set dimensions to 2, or type to \"perlin\""});
    if (field.tile && !(is_whole(field.cells.x) && is_whole(field.cells.y)))
        found.push_back({"cells", "only a whole number of cells can tile; set cells to [" + count_text(field.cells.x) +
                                      ", " + count_text(field.cells.y) + "], or turn tile off"});
    if (field.tile && field.dimensions == 3 && !is_whole(field.depth))
        found.push_back({"depth", "only a whole number of cells can tile; set depth to " + count_text(field.depth) +
                                      ", or turn tile off"});
    return found;
}

std::vector<Conflict> conflicts(const WaveDesc& wave) {
    const size_t knots = static_cast<size_t>(wave.segments) + 1;
    // A loop's last knot is its first, so it may go without a slope of its own.
    if (wave.slopes.empty() || wave.slopes.size() == knots || (wave.loop && wave.slopes.size() + 1 == knots)) return {};
    return {{"slopes", std::to_string(wave.segments) + " segments have " + std::to_string(knots) + " knots, but " +
                           std::to_string(wave.slopes.size()) +
                           " slopes are given; give one for each knot, or none to draw them from the seed"}};
}

FieldDesc repeating(FieldDesc field, double period) {
    if (!(period >= shortest_period)) field.speed = 0;
    if (field.speed == 0) return field;
    const double loops =
        std::max(field.loop ? nearest_count(period / field.period) : 1, std::ceil(period / longest_period));
    field.loop = true;
    field.period = static_cast<float>(std::max(period / loops, shortest_period));
    return field;
}

WaveDesc repeating(WaveDesc wave, double period) {
    if (!(period * fastest_wave >= 1)) wave.speed = 0;
    if (wave.speed == 0) return wave;
    const double travelled = std::min(nearest_count(wave.speed * period), std::floor(fastest_wave * period));
    // A wave keeps its shape if the period has room for it, and is otherwise cut short.
    const bool keeps_shape = (wave.loop || !wave.slopes.empty()) && travelled >= wave.segments;
    if (!keeps_shape) wave.segments = static_cast<int>(std::min(travelled, most_segments));
    if (!wave.slopes.empty()) wave.slopes.resize(static_cast<size_t>(wave.segments) + 1, wave.slopes.front());
    double loops = nearest_count(travelled / wave.segments);
    if (loops * wave.segments > fastest_wave * period) loops -= 1;
    wave.loop = true;
    wave.speed = static_cast<float>(loops * wave.segments / period);
    return wave;
}

} // namespace hibana
