// Idle instances of each effect, so that playing one allocates nothing.
#pragma once

#include "core/scene/instance.hpp"

namespace hibana {

using InstancePointer = std::unique_ptr<hibana_instance>;

class InstancePools {
public:
    // As new, under the effect's latest asset.
    InstancePointer take(const std::shared_ptr<const LatestAsset>& effect);
    void give_back(InstancePointer instance) noexcept;

    void reserve(const std::shared_ptr<const LatestAsset>& effect, size_t count);

    // Frees the pools of effects that have been destroyed, and the idle instances of assets that have been reloaded.
    void free_unused();

    // Tells apart two effects that were loaded from the same preset.
    uint64_t number_of(const std::shared_ptr<const LatestAsset>& effect) const;

    // An effect with a pool and this fingerprint, and if possible this number; or null.
    std::shared_ptr<const LatestAsset> find_effect(uint64_t fingerprint, uint64_t number) const;

    // Adds the idle instances of one effect, or of all.
    void count(const LatestAsset* effect, hibana_scene_stats& stats) const;

private:
    // Idle instances do not hold their effect, so that it can go.
    struct Pool {
        std::weak_ptr<const LatestAsset> effect;
        uint64_t number;
        std::vector<InstancePointer> idle;
        size_t taken = 0; // `idle` has room for these to come back
    };

    Pool* find(const std::shared_ptr<const LatestAsset>& effect);
    Pool& pool_for(const std::shared_ptr<const LatestAsset>& effect);

    std::vector<Pool> pools_;
    uint64_t pools_made_ = 0;
};

} // namespace hibana
