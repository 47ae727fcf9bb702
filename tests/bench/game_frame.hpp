// A game's frame: 200 instances of the presets that 1.0 shipped. It uses only 1.0's API, so that the same benchmarks
// also build against that release.
#pragma once

#include <hibana/hibana.hpp>

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <stdexcept>
#include <string>
#include <vector>

namespace hibana::bench {

inline Effect released_effect(const std::string& name, const char* simd = nullptr) {
    hibana_load_options options = default_load_options();
    options.simd = simd;
    Effect effect;
    if (effect.load_file(HIBANA_SOURCE_DIR "/tests/frozen/released-1.0/" + name + ".json", &options) != HIBANA_OK)
        throw std::runtime_error(effect.error());
    return effect;
}

struct GameFrame {
    struct Share {
        const char* preset;
        int instances;
        bool moves;
    };
    static constexpr Share shares[] = {{"hit-impact", 70},         {"campfire", 30},    {"explosion", 20},
                                       {"rocket-trail", 20, true}, {"smoke-plume", 15}, {"flamethrower", 10},
                                       {"healing-circle", 10},     {"energy-beam", 10}, {"welding-sparks", 5},
                                       {"magic-portal", 5},        {"energy-shield", 5}};
    static constexpr int width = 1920, height = 1080;

    explicit GameFrame(const char* simd = nullptr) {
        for (const Share& share : shares) {
            const Effect& effect = effects.emplace_back(released_effect(share.preset, simd));
            for (int i = 0; i < share.instances; ++i) {
                hibana_instance_options options = default_instance_options();
                options.seed = static_cast<uint32_t>(instances.size());
                if (share.moves) moving.push_back(instances.size());
                Instance& instance = instances.emplace_back(effect, &options);
                instance.set_position(place_of(options.seed));
                // Out of step with each other, as in a game.
                instance.update(options.seed * 53 % 200 * 0.0151);
                handles.push_back(instance.get());
            }
        }
        for (int frame = 0; frame < 240; ++frame) update();
        build();
    }

    // Scattered over a field of 80 by 40 metres.
    static glm::vec3 place_of(size_t index) {
        const size_t cell = index * 77 % 200;
        return {4 * static_cast<int>(cell % 20) - 38, 0, -4 * static_cast<int>(cell / 20)};
    }

    void update() {
        time += 1.0f / 60;
        for (const size_t i : moving)
            instances[i].set_position(place_of(i) + 4.0f * glm::vec3(std::cos(2 * time), 1, std::sin(2 * time)));
        for (Instance& instance : instances) {
            if (instance.finished()) instance.restart();
            instance.update(1.0 / 60);
        }
    }

    void build() { list.build(handles.data(), static_cast<uint32_t>(handles.size()), &view); }

    size_t particles() const {
        size_t alive = 0;
        for (const Instance& instance : instances) alive += instance.stats().alive;
        return alive;
    }

    static inline const glm::mat4 view = glm::lookAt(glm::vec3(0, 14, 36), glm::vec3(0, 0, -14), glm::vec3(0, 1, 0));
    static inline const glm::mat4 projection = glm::perspective(1.1f, float{width} / height, 0.5f, 300.0f);
    std::vector<Effect> effects;
    std::vector<Instance> instances;
    std::vector<const hibana_instance*> handles;
    std::vector<size_t> moving;
    DrawList list;
    float time = 0;
};

} // namespace hibana::bench
