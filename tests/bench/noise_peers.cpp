// The packaged noise libraries on the same work as noise_bench.cpp.
#include "tests/bench/bench.hpp"

#include <glm/gtc/noise.hpp>

#define STB_PERLIN_IMPLEMENTATION
#include <stb_perlin.h>

namespace hibana::bench {
namespace {

using benchmark::State;
using Noise = float (*)(float x, float y, float z);

float stb_perlin(float x, float y, float z) { return stb_perlin_noise3(x, y, z, 0, 0, 0); }
float stb_fbm(float x, float y, float z) { return stb_perlin_fbm_noise3(x, y, z, 2, 0.5f, 6); }
float glm_perlin2(float x, float y, float) { return glm::perlin(glm::vec2(x, y)); }
float glm_perlin3(float x, float y, float z) { return glm::perlin(glm::vec3(x, y, z)); }
float glm_simplex2(float x, float y, float) { return glm::simplex(glm::vec2(x, y)); }

template <Noise noise, int side, int depth>
void grid(State& state) {
    const Floats values(size_t{side} * side * depth);
    measure(state, values.size(), [&] {
        constexpr float step = 1.0f / 64;
        float* out = values.data();
        for (int z = 0; z < depth; ++z)
            for (int y = 0; y < side; ++y)
                for (int x = 0; x < side; ++x)
                    *out++ =
                        noise(static_cast<float>(x) * step, static_cast<float>(y) * step, static_cast<float>(z) * step);
    });
}

// These libraries take one point a call, so this stands for scatter3d too.
template <Noise noise>
void single(State& state) {
    const Scatter& at = scatter();
    const Floats values(Scatter::count);
    measure(state, values.size(), [&] {
        for (size_t i = 0; i < Scatter::count; ++i)
            values.data()[i] = noise(at.x.data()[i], at.y.data()[i], at.z.data()[i]);
    });
}

BENCHMARK(grid<stb_perlin, 1024, 1>)->Name("stb_perlin/perlin2d");
BENCHMARK(grid<stb_fbm, 1024, 1>)->Name("stb_perlin/fbm2d");
BENCHMARK(grid<stb_perlin, 128, 128>)->Name("stb_perlin/perlin3d");
BENCHMARK(single<stb_perlin>)->Name("stb_perlin/single3d");
BENCHMARK(grid<glm_perlin2, 1024, 1>)->Name("glm/perlin2d");
BENCHMARK(grid<glm_perlin3, 128, 128>)->Name("glm/perlin3d");
BENCHMARK(grid<glm_simplex2, 1024, 1>)->Name("glm/simplex2d");
BENCHMARK(single<glm_perlin3>)->Name("glm/single3d");

} // namespace
} // namespace hibana::bench
