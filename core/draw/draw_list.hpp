// Gathers instances into batches: one for each emitter of each effect, however many instances play it.
#pragma once

#include "core/assets/asset.hpp"
#include "core/draw/batcher.hpp"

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
    struct Playing {
        const Simulation* simulation;
        float hue_shift;
        uint32_t position; // among the effect's instances
    };

    struct EffectInstances {
        std::shared_ptr<const Asset> asset; // keeps the batches' textures, meshes and materials alive
        std::vector<Playing> instances;
        bool brightened = false; // by some instance's tint
        bool turned = false;
    };

    struct Plan {
        const EffectInstances* effect;
        const Batcher* batcher;
        uint32_t entries;
        OpenBatch open;
        float* spare = nullptr; // for sorting; null for a batch that keeps its order
    };

    bool plan();
    ArrayArena lay_out(bool may_sort);
    void fill(Plan& plan, const std::optional<glm::vec3>& towards_camera);

    Host host_;
    std::vector<EffectInstances> effects_; // the first effect_count_ are in use; the rest keep their memory
    size_t effect_count_ = 0;
    size_t last_effect_ = 0;
    std::vector<Plan> plans_;
    std::vector<hibana_batch> batches_;
    Block arrays_;
    Block sort_scratch_;
};

} // namespace hibana
