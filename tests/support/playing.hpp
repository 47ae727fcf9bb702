// Short ways to load and play effects through the public API.
#pragma once

#include <hibana/hibana.hpp>

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

namespace hibana::testing {

inline std::string preset_text(const std::string& members) {
    return R"({"format": "hibana", "version": 1, )" + members + "}";
}

// One emitter called "e". `others` are further top-level members, each followed by a comma.
inline std::string emitter_text(const std::string& members, const std::string& others = "") {
    return preset_text(others + R"("emitters": [{"name": "e", )" + members + "}]");
}

// The same with one particle, born at once and living for 10 s.
inline std::string lone_text(const std::string& members, const std::string& others = "") {
    return emitter_text(R"("bursts": [{"count": 1}], "lifetime": 10, )" + members, others);
}

inline std::string load_error(const std::string& json) {
    Effect effect;
    effect.load_memory(json);
    return effect.error();
}

inline Effect load(const std::string& json, const hibana_load_options* options = nullptr) {
    Effect effect;
    if (effect.load_memory(json, options) != HIBANA_OK) throw std::runtime_error(effect.error());
    return effect;
}

inline void play(Instance& instance, double seconds, double fps = 60) {
    for (double left = seconds; left > 0; left -= 1 / fps)
        if (instance.update(std::min(left, 1 / fps)) != HIBANA_OK) throw std::runtime_error("an update failed");
    instance.update(0);
}

inline Instance played(const std::string& json, double seconds, double fps = 60) {
    Instance instance(load(json));
    play(instance, seconds, fps);
    return instance;
}

inline glm::vec3 vec(const float (&values)[3]) { return {values[0], values[1], values[2]}; }

inline ::testing::AssertionResult is_near(const float (&found)[3], const glm::vec3& wanted, float within = 1e-3f) {
    if (glm::distance(vec(found), wanted) <= within) return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << found[0] << ", " << found[1] << ", " << found[2] << " is not near "
                                         << wanted.x << ", " << wanted.y << ", " << wanted.z;
}

inline glm::mat4 translation(const glm::vec3& to) {
    glm::mat4 matrix(1);
    matrix[3] = glm::vec4(to, 1);
    return matrix;
}

// A host whose parallel-for starts so many threads.
class ThreadedHost {
public:
    explicit ThreadedHost(unsigned threads) : threads_(threads), host_(default_host()) {
        host_.user = this;
        host_.parallel_for = [](void* user, uint32_t count, hibana_task task, void* data) {
            auto& self = *static_cast<ThreadedHost*>(user);
            ++self.calls;
            std::atomic<uint32_t> next = 0;
            std::vector<std::thread> workers(self.threads_);
            for (std::thread& worker : workers)
                worker = std::thread([&] {
                    // Backwards, to show that the order does not matter.
                    for (uint32_t i = next++; i < count; i = next++) task(data, count - 1 - i);
                });
            for (std::thread& worker : workers) worker.join();
        };
    }

    const hibana_host* get() const { return &host_; }

    std::atomic<int> calls = 0;

private:
    unsigned threads_;
    hibana_host host_;
};

} // namespace hibana::testing
