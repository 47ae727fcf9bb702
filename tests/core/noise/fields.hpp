// Fields to test, and ways to sample and compare them.
#pragma once

#include "core/noise/noise_field.hpp"
#include "core/preset/preset.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <random>

namespace hibana::testing {

using Values = std::vector<float>;

inline std::string text_of(const FieldDesc& desc) {
    EffectDesc effect;
    effect.fields = {desc};
    return write_preset(effect);
}

// Each type of noise, which patterns are not, in each of its dimensions.
inline std::vector<FieldDesc> basic_fields() {
    std::vector<FieldDesc> fields;
    for (size_t index = 0; index < std::size(noise_type_names); ++index) {
        const auto type = static_cast<NoiseType>(index);
        for (int dimensions = 2; basis_of(type).uses("octaves") && dimensions <= (basis_of(type).planar ? 2 : 3);
             ++dimensions)
            fields.push_back({.name = "test", .type = type, .seed = 11, .dimensions = dimensions});
    }
    return fields;
}

// The same on every platform, which the standard distributions are not.
class Dice {
public:
    uint32_t below(uint32_t limit) { return engine_() % limit; }
    bool one_in(uint32_t sides) { return below(sides) == 0; }
    float between(float low, float high) { return low + (high - low) * static_cast<float>(below(1 << 24)) * 0x1p-24f; }

    Values values(size_t count, float reach) {
        Values drawn(count);
        for (float& value : drawn) value = between(-reach, reach);
        return drawn;
    }

    // `desc` with a random choice of every feature.
    FieldDesc varied(FieldDesc desc) {
        desc.seed = engine_();
        desc.tile = one_in(3);
        desc.cells = {1 + below(6), 1 + below(6)};
        desc.depth = static_cast<float>(1 + below(4));
        desc.offset = {between(-9, 9), one_in(4) ? -1e6 : 0};
        desc.slice = between(-3, 3);
        desc.scale = between(0.8f, 1.5f);
        desc.feature = static_cast<CellFeature>(below(3));
        desc.jitter = between(0, 1);
        desc.octaves = 1 + static_cast<int>(below(4));
        desc.fractal = one_in(2) ? Fractal::fbm : static_cast<Fractal>(1 + below(2));
        desc.lacunarity = one_in(2) ? 2 : between(1.5f, 2.5f);
        desc.falloff = one_in(4) ? Falloff::harmonic : Falloff::geometric;
        desc.normalize = !one_in(4);
        if (one_in(3)) desc.warp = {between(0.1f, 1), between(0.5f, 1.5f), 1 + static_cast<int>(below(2))};
        if (one_in(4)) desc.remap = {{{-0.8f, 1}, {0.1f, -0.5f}, {0.9f, 0.25f}}, one_in(2)};
        if (one_in(2)) desc.speed = between(-2, 2);
        desc.loop = one_in(2);
        return desc;
    }

private:
    std::mt19937 engine_{5};
};

inline Values sampled(const NoiseField& field, const Grid& grid, double time = 0, const Host& host = {}) {
    Values values(size_t{grid.count.x} * grid.count.y * grid.count.z, NAN);
    field.sample(grid, time, values.data(), host);
    return values;
}

inline Values picture(const FieldDesc& desc, uint32_t width, uint32_t height, double time = 0) {
    return sampled(NoiseField(desc), whole_grid(desc, width, height), time);
}

inline ::testing::AssertionResult same_bits(const Values& a, const Values& b) {
    if (a.size() != b.size()) return ::testing::AssertionFailure() << a.size() << " values against " << b.size();
    for (size_t i = 0; i < a.size(); ++i)
        if (std::bit_cast<uint32_t>(a[i]) != std::bit_cast<uint32_t>(b[i]))
            return ::testing::AssertionFailure() << "value " << i << " is " << a[i] << " against " << b[i];
    return ::testing::AssertionSuccess();
}

// Infinite if any value is not a number.
inline float largest_difference(const Values& a, const Values& b) {
    float largest = a.size() == b.size() ? 0 : INFINITY;
    for (size_t i = 0; i < std::min(a.size(), b.size()); ++i)
        largest = std::isnan(a[i] - b[i]) ? INFINITY : std::max(largest, std::abs(a[i] - b[i]));
    return largest;
}

inline bool all_finite(const Values& values) { return largest_difference(values, values) == 0; }

} // namespace hibana::testing
