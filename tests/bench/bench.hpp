// What the benchmarks share.
#pragma once

#include <benchmark/benchmark.h>
#include <hibana/hibana.h>

#include <memory>
#include <string>
#include <vector>

namespace hibana::bench {

// The target that --simd=NAME chose, or null for the fastest.
const char* simd();

// A host with one thread beside the caller's. Time its benchmarks with UseRealTime().
const hibana_host* two_threads();

using EffectPointer = std::unique_ptr<hibana_effect, decltype(&hibana_effect_destroy)>;

// Loads a preset's text for the chosen target. Throws std::runtime_error.
EffectPointer load(const std::string& json, const hibana_host* host = nullptr);

// Floats that start on a cache line.
class Floats {
public:
    explicit Floats(size_t count);
    float* data() const { return data_; }
    size_t size() const { return count_; }

private:
    std::unique_ptr<float[]> storage_;
    float* data_;
    size_t count_;
};

// The same random points for Hibana and its peers, in a cube of 256 cells.
struct Scatter {
    static constexpr size_t count = 1 << 20;
    Floats x{count}, y{count}, z{count};
};
const Scatter& scatter();

// Repeats `work`, which makes `items` items each time.
template <class Work>
void measure(benchmark::State& state, size_t items, const Work& work) {
    for ([[maybe_unused]] const auto run : state) {
        work();
        benchmark::ClobberMemory();
    }
    state.SetItemsProcessed(state.iterations() * static_cast<int64_t>(items));
}

} // namespace hibana::bench
