// Gathers instances into batches: one for each emitter of each effect, however many instances play it.
#pragma once

#include "core/assets/asset.hpp"
#include "core/draw/sprite_arrays.hpp"
#include "core/sim/looks.hpp"

#include <memory>
#include <optional>

namespace hibana {

class BatchList {
public:
    explicit BatchList(const Host& host) : host_(host) {}

    void clear();

    // The simulation must stay as it is until build() returns.
    void add(const std::shared_ptr<const Asset>& asset, const Simulation& simulation);

    // False when a batch would be too large to count. `towards_camera` is the view's z axis.
    bool build(const std::optional<glm::vec3>& towards_camera);

    std::span<const hibana_batch> batches() const { return batches_; }

private:
    struct EffectInstances {
        std::shared_ptr<const Asset> asset; // keeps the batches' textures alive
        std::vector<const Simulation*> simulations;
    };

    struct Plan {
        const EffectInstances* effect;
        uint32_t emitter;
        bool trail;
        bool bright;
        bool sorted;
        uint32_t room; // entries in each array
    };

    bool plan(bool may_sort);
    void fill(const Plan& plan, float*& memory, const std::optional<glm::vec3>& towards_camera);
    uint32_t append_sprites(const Looks& looks, const LookOutput& output);

    Host host_;
    std::vector<EffectInstances> effects_; // the first effect_count_ are in use; the rest keep their memory
    size_t effect_count_ = 0;
    size_t last_effect_ = 0;
    std::vector<Plan> plans_;
    std::vector<uint32_t> task_starts_;
    std::vector<hibana_batch> batches_;
    Block arrays_;
    Block sort_scratch_;
};

} // namespace hibana
