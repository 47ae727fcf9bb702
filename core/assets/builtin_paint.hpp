// What the built-in textures are painted with. Only + - * / and square roots, so the bytes are the
// same on every platform.
#pragma once

#include "core/base/values.hpp"
#include "core/platform/simd.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace hibana::paint {

struct Canvas {
    uint8_t* rgba;
    uint32_t cell; // the side of one frame, in pixels
    uint32_t grid; // frames across, and down
    SimdTarget target;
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

} // namespace hibana::paint

namespace hibana {

// Those made from noise, in builtin_clouds.simd.cpp.
struct CloudPainters {
    using Painter = void (*)(const paint::Canvas&);
    Painter blue_fire, flame, smoke, mist, shockwave, flare, rock, firewood, smoke_sheet, fire_sheet, fireball_sheet;
};
HIBANA_DISPATCH_SHARED(CloudPainters, cloud_painters)

} // namespace hibana
