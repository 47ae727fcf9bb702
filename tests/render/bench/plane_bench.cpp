// What the editor does for one frame of a drag on a layer's amount: compile the stack, sample 512² and colour it.
#include "app/preview/plane_image.hpp"
#include "core/preset/preset.hpp"

#include <benchmark/benchmark.h>

namespace hibana {
namespace {

void drag_layer(benchmark::State& state, const char* preset) {
    const EffectDesc effect = read_preset_file(std::filesystem::path(HIBANA_SOURCE_DIR "/presets/noise") / preset).desc;
    PlaneRequest request = plane_request(effect.fields.front(), effect.fields);
    request.size = {512, 512};
    PlaneSampler sampler;
    for ([[maybe_unused]] const auto frame : state) {
        request.field.layers.back().amount += 1e-4f;
        do sampler.refine(request, milliseconds_from_now(1000));
        while (!sampler.complete());
        benchmark::DoNotOptimize(plane_image(sampler.samples(), request.field.gradient, Levels::fixed));
    }
}

BENCHMARK_CAPTURE(drag_layer, , "island.json")->Name("plane/drag_island")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(drag_layer, , "lava-crust.json")->Name("plane/drag_lava_crust")->Unit(benchmark::kMillisecond);

} // namespace
} // namespace hibana
