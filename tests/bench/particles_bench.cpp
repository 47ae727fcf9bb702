// An item is one living particle for one 1/60 s frame: the update, and filling the draw data. Emitters
// are in a steady state of births and deaths, with gravity, drag, and size and colour over life.
#include "tests/bench/bench.hpp"

#include <hibana/hibana.hpp>
#include <nlohmann/json.hpp>

#include <fstream>

namespace hibana::bench {
namespace {

using benchmark::State;

struct Workload {
    int particles;
    const char* extra = "";
    int instances = 1;
    bool threaded = false;
    std::string (*preset)() = nullptr; // in place of the usual emitter
};

std::string preset_for(const Workload& workload) {
    const int capacity = workload.particles + workload.particles / 50 + 10;
    return R"({"format": "hibana", "version": 1, "fields": [{"name": "air", "type": "perlin", "dimensions": 3}],
        "emitters": [{"lifetime": [1.5, 2.5], "speed": [2, 4], "spread": 30, "gravity": [0, -3, 0], "drag": 0.3,
            "size_over_life": [[0, 1], [1, 0.2]], "color_over_life": [[0, "#ffe080"], [1, "#ff200000"]], )" +
           std::string(workload.extra) + R"("capacity": )" + std::to_string(capacity) + R"(, "rate": )" +
           std::to_string(workload.particles / 2) + "}]}";
}

// The same particles as children of a thousand turning parents.
std::string hierarchy_preset() {
    return R"({"format": "hibana", "version": 1, "emitters": [
        {"name": "parents", "bursts": [{"count": 1000}], "lifetime": 100000, "shape": {"type": "sphere", "radius": 9},
         "orientation": {"angle": {"speed": [45, 180]}, "axis_spread": 180}, "draw": "none"},
        {"parent": "parents", "capacity": 104000, "rate": 50, "lifetime": [1.5, 2.5], "speed": [2, 4], "spread": 30,
         "gravity": [0, -3, 0], "drag": 0.3, "size_over_life": [[0, 1], [1, 0.2]],
         "color_over_life": [[0, "#ffe080"], [1, "#ff200000"]]}]})";
}

void frames(State& state, const Workload& workload) {
    const hibana_host* host = workload.threaded ? two_threads() : nullptr;
    const Effect effect(load(workload.preset ? workload.preset() : preset_for(workload), host).release());
    std::vector<Instance> instances;
    std::vector<const hibana_instance*> handles;
    for (int i = 0; i < workload.instances; ++i) {
        hibana_instance_options options = default_instance_options();
        options.seed = static_cast<uint32_t>(i);
        Instance& instance = instances.emplace_back(effect, &options);
        // As in a game, they stand apart and are out of step with each other.
        instance.set_position({i % 50, 0, i / 50});
        instance.update(2.604 + i * 0.00037);
        handles.push_back(instance.get());
    }

    DrawList list(host);
    const glm::mat4 view(1);
    int64_t drawn = 0;
    for ([[maybe_unused]] const auto run : state) {
        for (Instance& instance : instances) instance.update(1.0 / 60);
        list.build(handles.data(), static_cast<uint32_t>(handles.size()), &view);
        drawn += list[0].count;
    }
    state.SetItemsProcessed(drawn);
    const hibana_stats stats = instances[0].stats();
    state.counters["state_bytes_each"] = static_cast<double>(stats.bytes) / stats.alive;
    if (stats.dropped > 0) state.SkipWithError("the emitter ran out of capacity");
}

std::string typical_preset() {
    std::ifstream file(HIBANA_SOURCE_DIR "/tests/frozen/released-1.0/campfire.json");
    return {std::istreambuf_iterator<char>(file), {}};
}

void load_preset(State& state) {
    const std::string json = typical_preset();
    measure(state, 1, [&] { benchmark::DoNotOptimize(load(json).get()); });
}

void parse_only(State& state) {
    const std::string json = typical_preset();
    measure(state, 1, [&] { benchmark::DoNotOptimize(nlohmann::json::parse(json).size()); });
}

constexpr const char* curl = R"("turbulence": {"field": "air"}, )";

constexpr const char* keyed = R"("animation": [{"target": "size", "keys": [[0, 1], [1, 2]], "loop": true},
    {"target": "gravity.x", "keys": [[0, -1], [1, 1]], "loop": true}], )";

benchmark::internal::Benchmark* add(const char* name, const Workload& workload) {
    return benchmark::RegisterBenchmark(name, frames, workload)->Unit(benchmark::kMicrosecond);
}

[[maybe_unused]] const benchmark::internal::Benchmark* const registered[] = {
    add("particles/10k", {10'000}),
    add("particles/100k", {100'000}),
    add("particles/1m", {1'000'000}),
    add("particles/10m", {10'000'000})->Iterations(30),
    add("particles/curl_100k", {100'000, curl}),
    add("particles/sorted_100k", {100'000, R"("sort": true, )"}),
    add("particles/children_100k", {.preset = hierarchy_preset}),
    add("particles/keyed_100k", {100'000, keyed}),
    add("particles/oriented_100k", {100'000, R"("facing": "fixed", "aspect": 2,
        "orientation": {"angle": {"start": [0, 360], "speed": [-200, 200]}, "axis_spread": 180}, )"}),
    add("particles/meshes_100k", {100'000, R"("draw": "mesh", "orientation": {"y": [0, 360]}, "spin": 90, )"}),
    add("particles/rings_10k", {10'000, R"("draw": "ring", "form": {"radius": {"start": 0, "end": [1, 2]}}, )"}),
    add("particles/trails_10k", {10'000, R"("draw": "none", "trail": {"duration": 0.3}, )"}),
    add("particles/instances_2000x50", {50, "", 2000}),
    add("particles/curl_1m", {1'000'000, curl})->Iterations(120)->UseRealTime(),
    add("particles/curl_1m_two_threads", {1'000'000, curl, 1, true})->Iterations(120)->UseRealTime(),
    benchmark::RegisterBenchmark("preset/load", load_preset),
    benchmark::RegisterBenchmark("preset/parse_only", parse_only),
};

} // namespace
} // namespace hibana::bench
