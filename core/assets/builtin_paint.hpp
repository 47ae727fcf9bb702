// What the built-in textures are painted with. Only + - * / and square roots, so the bytes are the
// same on every platform.
#pragma once

#include "core/base/values.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace hibana::paint {

struct Canvas {
    uint8_t* rgba;
    uint32_t cell; // the side of one frame, in pixels
    uint32_t grid; // frames across, and down
};

// A place in one frame: x and y run from -1 to 1 with y up, and `life` from 0 to 1 over the frames.
struct Texel {
    float x, y;
    float radius;
    float life;
};

inline float saturate(float v) { return std::clamp(v, 0.0f, 1.0f); }
inline float square(float v) { return v * v; }
inline float mix(float a, float b, float t) { return a + (b - a) * t; }
inline float length(float x, float y) { return std::sqrt(x * x + y * y); }
inline Color white(float alpha) { return {1, 1, 1, alpha}; }
inline Color grey(float level, float alpha) { return {level, level, level, alpha}; }

// Eases from 0 at `from` to 1 at `to`, which may lie either way round.
inline float smoothstep(float from, float to, float v) {
    const float t = saturate((v - from) / (to - from));
    return t * t * (3 - 2 * t);
}

// Much like a Gaussian, but exactly 0 from `reach` on.
inline float bell(float distance, float reach) {
    const float t = saturate(1 - square(distance / reach));
    return t * t * t;
}

inline uint8_t to_byte(float v) { return static_cast<uint8_t>(saturate(v) * 255 + 0.5f); }

template <class Shade>
void fill(const Canvas& canvas, const Shade& shade) {
    const uint32_t side = canvas.cell * canvas.grid;
    const float step = 2 / float(canvas.cell);
    const float last_frame = float(std::max(canvas.grid * canvas.grid - 1, 1u));
    uint8_t* out = canvas.rgba;
    for (uint32_t row = 0; row < side; ++row) {
        const float y = 1 - (float(row % canvas.cell) + 0.5f) * step;
        for (uint32_t frame_column = 0; frame_column < canvas.grid; ++frame_column) {
            const uint32_t frame = row / canvas.cell * canvas.grid + frame_column;
            for (uint32_t column = 0; column < canvas.cell; ++column) {
                const float x = (float(column) + 0.5f) * step - 1;
                const Color color = shade(Texel{x, y, length(x, y), float(frame) / last_frame});
                for (const float channel : {color.r, color.g, color.b, color.a}) *out++ = to_byte(channel);
            }
        }
    }
}

// A tile of noise, roughly 0 to 1, that repeats every unit: far cheaper to look up than to compute.
class NoiseTile {
public:
    static NoiseTile clouds();  // soft and wispy
    static NoiseTile billows(); // round lumps upon lumps

    float at(float x, float y) const {
        // The bias keeps coordinates positive, so that truncating rounds down.
        const float u = (x + 8) * side, v = (y + 8) * side;
        const int i = int(u), j = int(v);
        const auto across = [&](int row) { return mix(value(i, row), value(i + 1, row), u - float(i)); };
        return mix(across(j), across(j + 1), v - float(j));
    }

private:
    static constexpr int side = 128;

    NoiseTile(float (*octave)(float x, float y, int cells), int octaves, float gain);
    float value(int i, int j) const { return values_[size_t(j & (side - 1)) * side + size_t(i & (side - 1))]; }

    std::vector<float> values_;
};

// Those made from noise, in builtin_clouds.cpp.
void blue_fire(const Canvas& canvas);
void flame(const Canvas& canvas);
void smoke(const Canvas& canvas);
void mist(const Canvas& canvas);
void shockwave(const Canvas& canvas);
void flare(const Canvas& canvas);
void rock(const Canvas& canvas);
void firewood(const Canvas& canvas);
void smoke_sheet(const Canvas& canvas);
void fire_sheet(const Canvas& canvas);
void fireball_sheet(const Canvas& canvas);

} // namespace hibana::paint
