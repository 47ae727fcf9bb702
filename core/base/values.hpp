// The value types that descriptions are made of.
#pragma once

#include <vector>

namespace hibana {

// A number drawn once for each particle.
struct Range {
    float min = 0;
    float max = 0;

    constexpr Range() = default;
    constexpr Range(float both) : min(both), max(both) {}
    constexpr Range(float low, float high) : min(low), max(high) {}

    constexpr bool varies() const { return min != max; }
    bool operator==(const Range&) const = default;
};

// sRGB with straight alpha, nominally 0 to 1.
struct Color {
    float r = 1;
    float g = 1;
    float b = 1;
    float a = 1;

    Color operator*(const Color& other) const { return {r * other.r, g * other.g, b * other.b, a * other.a}; }
    bool operator==(const Color&) const = default;
};

// A colour drawn once for each particle, between two ends.
struct ColorRange {
    Color from;
    Color to;

    bool varies() const { return from != to; }
    bool operator==(const ColorRange&) const = default;
};

// Keys in rising order of `at`, held level beyond the first and last. Without keys it has no effect.
struct Curve {
    struct Key {
        float at = 0;
        float value = 0;
        bool operator==(const Key&) const = default;
    };
    std::vector<Key> keys;
    bool smooth = false; // a monotone cubic through the keys, in place of straight lines

    bool operator==(const Curve&) const = default;
};

// Keys from 0 to 1, as for a curve.
struct Gradient {
    struct Key {
        float at = 0;
        Color color;
        bool operator==(const Key&) const = default;
    };
    std::vector<Key> keys;

    bool operator==(const Gradient&) const = default;
};

} // namespace hibana
