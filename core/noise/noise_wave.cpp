#include "core/noise/noise_wave.hpp"

#include "core/base/hash.hpp"

#include <cmath>

namespace hibana {

NoiseWave::NoiseWave(const WaveDesc& desc) : desc_(desc) {}

float NoiseWave::slope(int64_t knot) const { return octave_slope(0, knot); }

float NoiseWave::octave_slope(int octave, int64_t knot) const {
    if (desc_.loop) {
        const int64_t knots = int64_t{desc_.segments} << octave;
        knot = (knot % knots + knots) % knots;
    }
    if (octave == 0 && knot >= 0 && knot < std::ssize(desc_.slopes)) return desc_.slopes[knot];
    const uint32_t key = mix32(mix32(desc_.seed) + static_cast<uint32_t>(octave));
    const auto draw = static_cast<int32_t>(mix32(key + static_cast<uint32_t>(knot) * 0x9e3779b1u));
    return static_cast<float>(draw * 0x1p-32 * desc_.degree);
}

double NoiseWave::wavelet(double t, double slope) const {
    const double k = desc_.scale;
    return slope * t * (std::abs(t * t * t) / (k * k) - 2 * t * t / k + k);
}

float NoiseWave::at(double x) const {
    double sum = 0;
    double weight = 1;
    for (int octave = 0; octave < desc_.octaves && std::abs(x) < 0x1p62; ++octave, x *= 2, weight *= desc_.gain) {
        const double whole = std::floor(x);
        const double t = x - whole;
        const auto knot = static_cast<int64_t>(whole);
        sum += weight *
               ((1 - t) * wavelet(t, octave_slope(octave, knot)) + t * wavelet(t - 1, octave_slope(octave, knot + 1)));
    }
    return static_cast<float>(sum);
}

} // namespace hibana
