// A noise field and a wave as the artist edits them. core/preset/noise_tables.cpp explains each member.
#pragma once

#include "core/base/pixels.hpp"
#include "core/base/values.hpp"

#include <glm/vec2.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

// Each has a file of its name in core/noise/basis.
// clang-format off
#define HIBANA_LATTICE_TYPES(X) X(wavelet) X(perlin) X(simplex) X(value) X(cellular) X(even_simplex)
#define HIBANA_PATTERN_TYPES(X) \
    X(layers) X(constant) X(linear) X(radial) X(angular) X(stripes) X(rings) X(checks) X(shape) X(image)
#define HIBANA_NOISE_TYPES(X) HIBANA_LATTICE_TYPES(X) HIBANA_PATTERN_TYPES(X)
// clang-format on
#define HIBANA_NOISE_ENUMERATOR(name) name,
#define HIBANA_NOISE_NAME(name) #name,

namespace hibana {

enum class NoiseType : uint8_t { HIBANA_NOISE_TYPES(HIBANA_NOISE_ENUMERATOR) };
inline constexpr std::string_view noise_type_names[] = {HIBANA_NOISE_TYPES(HIBANA_NOISE_NAME)};

enum class Fractal : uint8_t { fbm, ridged, billow };
enum class Falloff : uint8_t { geometric, harmonic };
enum class CellFeature : uint8_t { f1, f2, edges };
enum class WaveProfile : uint8_t { sine, triangle, saw, square };
enum class FieldMirror : uint8_t { none, x, y, both };
enum class LayerBlend : uint8_t { add, subtract, multiply, min, max, replace, difference, smooth_min, smooth_max };

struct WarpDesc {
    float strength = 0;
    float frequency = 1;
    int octaves = 1;
    std::string field; // empty for Perlin noise of `frequency` and `octaves`
    glm::vec2 direction{0, 0};

    bool operator==(const WarpDesc&) const = default;
};

struct LayerDesc {
    std::string field;
    LayerBlend blend = LayerBlend::add;
    float amount = 1;
    std::string mask;
    float smoothness = 0.25f;
    bool enabled = true;

    bool operator==(const LayerDesc&) const = default;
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

    std::vector<LayerDesc> layers;

    float value = 0;
    WaveProfile profile = WaveProfile::sine;
    bool diagonal = false;
    float softness = 0;
    int sides = 0;
    float radius = 0.9f;
    float feather = 0.5f;
    std::string image;
    std::shared_ptr<const Pixels> pixels; // of `image`: not saved, but filled in by load_field_images()

    int octaves = 1;
    Fractal fractal = Fractal::fbm;
    float lacunarity = 2;
    float gain = 0.5f;
    Falloff falloff = Falloff::geometric;
    bool normalize = true;

    WarpDesc warp;
    float rotation = 0;
    glm::vec2 stretch{1, 1};
    FieldMirror mirror = FieldMirror::none;
    bool polar = false;

    bool full_range = false;
    Curve remap; // from -1..1
    int terraces = 0;
    float terrace_softness = 0.2f;
    Gradient gradient; // 0..1 stands for values -1..1; black to white without keys

    float speed = 0;
    glm::vec2 scroll{0, 0};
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
