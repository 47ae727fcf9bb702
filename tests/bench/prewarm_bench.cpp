// An item is one estimated step of prewarming, so the rates show how far the estimate is from real time.
#include "tests/bench/bench.hpp"

#include "core/preset/cost.hpp"
#include "core/preset/preset.hpp"

#include <hibana/hibana.hpp>

namespace hibana::bench {
namespace {

std::string times(const std::string& item, int count) {
    std::string items = item;
    for (int i = 1; i < count; ++i) items += ", " + item;
    return items;
}

void prewarm(benchmark::State& state, const std::string& emitters) {
    const std::string json = R"({"format": "hibana", "version": 1, "emitters": [)" + emitters + R"(], "fields": [
        {"name": "air", "dimensions": 3}, {"name": "cells", "type": "cellular", "dimensions": 3, "octaves": 4}]})";
    const Effect effect(load(json).release());
    const EffectDesc desc = read_preset(json).desc;
    Instance instance(effect);
    measure(state, static_cast<size_t>(prewarm_steps(desc, Hierarchy(desc))), [&] {
        instance.restart();
        instance.update(0);
    });
}

const std::string stream = R"({"prewarm": 10, "capacity": 20000, "rate": 10000, "lifetime": [1, 2], "speed": 1)";
const std::string few = R"({"prewarm": 10, "capacity": 4, "rate": 60, "lifetime": 0.05)";

// clang-format off
[[maybe_unused]] const benchmark::internal::Benchmark* const prewarm_benchmarks[] = {
    benchmark::RegisterBenchmark("prewarm/plain", prewarm, stream + '}'),
    benchmark::RegisterBenchmark("prewarm/idle", prewarm, times(R"({"prewarm": 10})", 100)),
    benchmark::RegisterBenchmark("prewarm/few", prewarm, times(few + '}', 100)),
    benchmark::RegisterBenchmark("prewarm/few_turbulent", prewarm, times(few + R"(, "turbulence": {"field": "cells"}})", 20)),
    benchmark::RegisterBenchmark("prewarm/turbulent", prewarm, stream + R"(, "turbulence": {"field": "air"}})"),
    benchmark::RegisterBenchmark("prewarm/churn", prewarm,
        R"({"prewarm": 5, "capacity": 20000, "rate": 1e7, "lifetime": 0.001, "speed": 1, "spread": 90, "shape": {"type": "sphere"}})"),
    benchmark::RegisterBenchmark("prewarm/bursts", prewarm,
        R"({"prewarm": 10, "capacity": 1, "bursts": [)" + times(R"({"cycles": 0, "interval": 0.01})", 64) + "]}"),
    benchmark::RegisterBenchmark("prewarm/trails", prewarm, stream + R"(, "trail": {"duration": 0.5, "points": 16}})"),
    benchmark::RegisterBenchmark("prewarm/forces", prewarm, stream + R"(, "forces": [{}, {}], "colliders": [{}]})"),
    benchmark::RegisterBenchmark("prewarm/sub_emitters", prewarm,
        stream + R"(, "sub_emitters": [{"emitter": "sub", "count": 2}]}, {"name": "sub", "capacity": 30000})"),
    benchmark::RegisterBenchmark("prewarm/children", prewarm,
        R"({"name": "p", "prewarm": 5, "rate": 100}, {"parent": "p", "rate": 30, "capacity": 5000, "inherit": {"position": "birth"}})"),
};
// clang-format on

} // namespace
} // namespace hibana::bench
