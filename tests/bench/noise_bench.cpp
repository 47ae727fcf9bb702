// Noise through the C API. Grids are 1024² or 128³ samples with 64 to a cell.
#include "tests/bench/bench.hpp"

#include <cstring>
#include <ctime>

namespace hibana::bench {
namespace {

using benchmark::State;
using FieldPointer = std::unique_ptr<hibana_field, decltype(&hibana_field_destroy)>;

FieldPointer field_of(const std::string& settings, const hibana_host* host = nullptr) {
    const auto effect =
        load(R"({"format": "hibana", "version": 1, "fields": [{"name": "f", )" + settings + "}]}", host);
    hibana_field* field = nullptr;
    hibana_field_create(effect.get(), "f", &field);
    return {field, hibana_field_destroy};
}

void fill(State& state) {
    const Floats values(size_t{1024} * 1024);
    benchmark::DoNotOptimize(values.data());
    measure(state, values.size(), [&] { std::memset(values.data(), 1, values.size() * sizeof(float)); });
}

void grid(State& state, const FieldPointer& field, uint32_t side, uint32_t depth) {
    const Floats values(size_t{side} * side * depth);
    hibana_grid whole;
    hibana_grid_init(&whole, sizeof whole, field.get(), side, side, depth);
    measure(state, values.size(), [&] {
        if (hibana_field_sample_grid(field.get(), &whole, values.data(), values.size()) != HIBANA_OK)
            state.SkipWithError("the grid was refused");
    });
}

void plane(State& state, const char* settings, const hibana_host* host = nullptr) {
    grid(state, field_of(std::string(R"("cells": [16, 16], )") + settings, host), 1024, 1);
}

void volume(State& state, const char* settings) {
    grid(state, field_of(std::string(R"("dimensions": 3, "cells": [2, 2], "depth": 2, )") + settings), 128, 128);
}

void scattered(State& state) {
    const auto field = field_of(R"("type": "perlin", "dimensions": 3)");
    const Scatter& at = scatter();
    const Floats values(Scatter::count);
    measure(state, values.size(), [&] {
        hibana_field_sample_points(field.get(), at.x.data(), at.y.data(), at.z.data(), values.size(), 0, values.data());
    });
}

void single(State& state) {
    const auto field = field_of(R"("type": "perlin", "dimensions": 3)");
    const Floats values(Scatter::count);
    const float* const x = scatter().x.data();
    const float* const y = scatter().y.data();
    const float* const z = scatter().z.data();
    measure(state, values.size(), [=, handle = field.get(), out = values.data()] {
        for (size_t i = 0; i < Scatter::count; ++i) hibana_field_sample(handle, x[i], y[i], z[i], 0, out + i);
    });
}

void fbm_on_two_threads(State& state) { plane(state, R"("type": "perlin", "octaves": 6)", two_threads()); }

// What this machine's second processor is worth: two whole grids at once, with nothing shared or split.
void fbm_twice_at_once(State& state) {
    struct Work {
        FieldPointer field = field_of(R"("cells": [16, 16], "type": "perlin", "octaves": 6)");
        Floats values{size_t{1024} * 1024};
    } works[2];
    const hibana_task fill_grid = [](void* data, uint32_t index) {
        const Work& work = static_cast<Work*>(data)[index];
        hibana_grid whole;
        hibana_grid_init(&whole, sizeof whole, work.field.get(), 1024, 1024, 1);
        hibana_field_sample_grid(work.field.get(), &whole, work.values.data(), work.values.size());
    };
    measure(state, 2 * works[0].values.size(), [&] { two_threads()->parallel_for(nullptr, 2, fill_grid, works); });
}

// The sources of the stacks below.
constexpr const char* hills = R"("type": "perlin", "cells": [16, 16], "octaves": 6)";
constexpr const char* ridges = R"("type": "perlin", "seed": 2, "cells": [16, 16], "octaves": 4, "fractal": "ridged")";
constexpr const char* patches = R"("type": "perlin", "seed": 3, "cells": [4, 4])";
constexpr const char* cracks = R"("type": "cellular", "seed": 4, "cells": [24, 24], "feature": "edges")";
constexpr const char* warping = R"(, "warp": {"strength": 0.5})";
constexpr const char* terrain_layers = R"("type": "layers", "cells": [16, 16],
    "layers": [{"field": "0"}, {"field": "1", "amount": 0.6, "mask": "2"}])";

// The stack's settings, then those of the fields "0", "1" and so on.
FieldPointer stack_of(std::string settings, const std::vector<std::string>& sources) {
    for (size_t i = 0; i < sources.size(); ++i)
        settings += R"(}, {"name": ")" + std::to_string(i) + "\", " + sources[i];
    return field_of(settings);
}

// Times the stack, and each of its sources alone, turn and turn about. `per_sources` is the ratio of the two.
void stack(State& state, const std::string& settings, const std::vector<std::string>& sources) {
    std::vector<FieldPointer> fields;
    for (const std::string& source : sources) fields.push_back(field_of(source));
    const FieldPointer whole = stack_of(settings, sources);
    const Floats values(size_t{1024} * 1024);
    const auto seconds_for = [&](const FieldPointer& field) {
        hibana_grid all;
        hibana_grid_init(&all, sizeof all, field.get(), 1024, 1024, 1);
        const std::clock_t start = std::clock();
        hibana_field_sample_grid(field.get(), &all, values.data(), values.size());
        return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    };
    double together = 0;
    double apart = 0;
    measure(state, values.size(), [&] {
        const double seconds = seconds_for(whole);
        state.SetIterationTime(seconds);
        together += seconds;
        for (const FieldPointer& field : fields) apart += seconds_for(field);
    });
    state.counters["per_sources"] = together / apart;
}

void warped_terrain(State& state) {
    grid(state, stack_of(std::string(terrain_layers) + warping, {hills, ridges, patches}), 1024, 1);
}

BENCHMARK(fill)->Name("baseline/memset");
BENCHMARK_CAPTURE(plane, , R"("type": "perlin")")->Name("noise/perlin2d");
BENCHMARK_CAPTURE(plane, , R"("type": "perlin", "octaves": 6)")->Name("noise/fbm2d");
BENCHMARK(fbm_on_two_threads)->Name("noise/fbm2d_2threads")->UseRealTime();
BENCHMARK(fbm_twice_at_once)->Name("baseline/fbm2d_twice_at_once")->UseRealTime();
BENCHMARK_CAPTURE(volume, , R"("type": "perlin")")->Name("noise/perlin3d");
BENCHMARK(scattered)->Name("noise/scatter3d");
BENCHMARK_CAPTURE(plane, , R"("type": "simplex")")->Name("noise/simplex2d");
BENCHMARK_CAPTURE(plane, , R"("type": "cellular")")->Name("noise/cellular2d");
BENCHMARK(single)->Name("noise/single3d");
BENCHMARK_CAPTURE(plane, , R"("type": "wavelet")")->Name("noise/wavelet2d");
BENCHMARK_CAPTURE(plane, , R"("type": "wavelet", "octaves": 6)")->Name("noise/wavelet_fbm2d");
BENCHMARK_CAPTURE(plane, , R"("type": "value")")->Name("noise/value2d");
BENCHMARK_CAPTURE(plane, , R"("type": "perlin", "warp": {"strength": 1})")->Name("noise/warped2d");
BENCHMARK_CAPTURE(volume, , R"("type": "simplex")")->Name("noise/simplex3d");
BENCHMARK_CAPTURE(volume, , R"("type": "cellular")")->Name("noise/cellular3d");
BENCHMARK_CAPTURE(volume, , R"("type": "even_simplex")")->Name("noise/even_simplex3d");
BENCHMARK_CAPTURE(plane, , R"("type": "simplex", "dimensions": 3, "slice": 0.3)")->Name("noise/simplex3d_slice");
BENCHMARK_CAPTURE(plane, , R"("type": "even_simplex", "dimensions": 3, "slice": 0.3)")
    ->Name("noise/even_simplex3d_slice");
BENCHMARK_CAPTURE(stack, , terrain_layers, {hills, std::string(ridges) + warping, patches})
    ->Name("noise/stack_terrain")
    ->UseManualTime();
BENCHMARK_CAPTURE(stack, , terrain_layers, {hills, ridges, patches})->Name("noise/stack_unwarped")->UseManualTime();
BENCHMARK_CAPTURE(stack, ,
                  R"("type": "layers", "layers": [{"field": "0"}, {"field": "1", "blend": "multiply", "mask": "2"}])",
                  {hills, cracks, patches})
    ->Name("noise/stack_crust")
    ->UseManualTime();
BENCHMARK(warped_terrain)->Name("noise/stack_all_warped");

} // namespace
} // namespace hibana::bench
