// A noise field and a wave as the artist edits them. core/preset/noise_tables.cpp explains each member.
#pragma once

#include "core/base/values.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace hibana {

enum class NoiseType : uint8_t { wavelet, perlin, simplex, value, cellular };
enum class Fractal : uint8_t { fbm, ridged, billow };
enum class Falloff : uint8_t { geometric, harmonic };
enum class CellFeature : uint8_t { f1, f2, edges };

struct WarpDesc {
    float strength = 0;
    float frequency = 1;
    int octaves = 1;

    bool operator==(const WarpDesc&) const = default;
};

struct FieldDesc {
    std::string name;
    NoiseType type = NoiseType::perlin;
    uint32_t seed = 1;
    int dimensions = 2;
    glm::vec2 cells{4, 4};
    float depth = 4;
    glm::dvec2 offset{0, 0};
    double slice = 0;
    float scale = 1;
    CellFeature feature = CellFeature::f1;
    float jitter = 1;

    int octaves = 1;
    Fractal fractal = Fractal::fbm;
    float lacunarity = 2;
    float gain = 0.5f;
    Falloff falloff = Falloff::geometric;
    bool normalize = true;

    WarpDesc warp;
    Curve remap;       // from -1..1
    Gradient gradient; // 0..1 stands for values -1..1; black to white without keys

    float speed = 0;
    bool loop = false;
    float period = 4;
    bool tile = false;

    bool operator==(const FieldDesc&) const = default;
};

struct WaveDesc {
    std::string name;
    uint32_t seed = 1;
    int segments = 3;
    int samples = 50;
    float degree = 2;
    float scale = 1;
    std::vector<float> slopes;
    int octaves = 1;
    float gain = 0.5f;
    bool loop = false;
    float speed = 1;

    bool operator==(const WaveDesc&) const = default;
};

} // namespace hibana
