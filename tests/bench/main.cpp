#include "tests/bench/bench.hpp"

#include <atomic>
#include <cstdio>
#include <random>
#include <stdexcept>
#include <string_view>
#include <thread>

namespace hibana::bench {
namespace {

const char* chosen_simd = nullptr;

class SecondThread {
public:
    ~SecondThread() {
        set(Phase::stopping);
        thread_.join();
    }

    void run(uint32_t count, hibana_task task, void* data) {
        count_ = count;
        task_ = task;
        data_ = data;
        next_ = 0;
        set(Phase::working);
        work();
        while (phase_ == Phase::working) std::this_thread::yield();
    }

private:
    enum class Phase { idle, working, stopping };

    void set(Phase phase) {
        phase_ = phase;
        phase_.notify_one();
    }

    void work() {
        for (uint32_t i = next_++; i < count_; i = next_++) task_(data_, i);
    }

    void serve() {
        for (phase_.wait(Phase::idle); phase_ == Phase::working; phase_.wait(Phase::idle)) {
            work();
            phase_ = Phase::idle;
            // Like a game's job system, it looks out for more before it goes to sleep.
            for (int look = 0; look < 2000 && phase_ == Phase::idle; ++look) std::this_thread::yield();
        }
    }

    std::atomic<Phase> phase_ = Phase::idle;
    std::atomic<uint32_t> next_ = 0;
    uint32_t count_ = 0;
    hibana_task task_ = nullptr;
    void* data_ = nullptr;
    std::thread thread_{[this] { serve(); }};
};

bool is_usable(std::string_view name) {
    for (uint32_t i = 0; hibana_simd_name(i); ++i)
        if (name == hibana_simd_name(i)) return true;
    return false;
}

// Takes --simd=NAME out of the arguments, which leaves Google Benchmark's own.
void take_simd_option(int& count, char** arguments) {
    constexpr std::string_view prefix = "--simd=";
    int kept = 0;
    for (int i = 0; i < count; ++i) {
        if (std::string_view(arguments[i]).starts_with(prefix)) chosen_simd = arguments[i] + prefix.size();
        else arguments[kept++] = arguments[i];
    }
    count = kept;
}

} // namespace

const char* simd() { return chosen_simd; }

const hibana_host* two_threads() {
    static SecondThread second;
    static const hibana_host host = [] {
        hibana_host calls;
        hibana_host_init(&calls, sizeof calls);
        calls.parallel_for = [](void*, uint32_t count, hibana_task task, void* data) { second.run(count, task, data); };
        return calls;
    }();
    return &host;
}

EffectPointer load(const std::string& json, const hibana_host* host) {
    hibana_load_options options;
    hibana_load_options_init(&options, sizeof options);
    options.simd = simd();
    options.host = host;
    hibana_effect* effect = nullptr;
    char error[512];
    if (hibana_effect_load_memory(json.data(), json.size(), &options, &effect, error, sizeof error) != HIBANA_OK)
        throw std::runtime_error(error);
    return {effect, hibana_effect_destroy};
}

Floats::Floats(size_t count) : storage_(std::make_unique<float[]>(count + 16)), count_(count) {
    void* start = storage_.get();
    size_t room = (count + 16) * sizeof(float);
    data_ = static_cast<float*>(std::align(64, count * sizeof(float), start, room));
}

const Scatter& scatter() {
    static const Scatter points = [] {
        Scatter made;
        std::mt19937 random(1);
        for (const Floats* axis : {&made.x, &made.y, &made.z})
            for (size_t i = 0; i < Scatter::count; ++i) axis->data()[i] = static_cast<float>(random() >> 8) * 0x1p-16f;
        return made;
    }();
    return points;
}

} // namespace hibana::bench

int main(int count, char** arguments) {
    using namespace hibana::bench;
    take_simd_option(count, arguments);
    if (simd() && !is_usable(simd())) {
        std::fprintf(stderr, "--simd: this processor cannot run \"%s\"; \"hibana info\" lists what it can\n", simd());
        return 2;
    }
    benchmark::Initialize(&count, arguments);
    if (benchmark::ReportUnrecognizedArguments(count, arguments)) return 2;
    benchmark::AddCustomContext("simd", simd() ? simd() : hibana_simd_name(0));
    benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
}
