#include "core/scene/instance_pools.hpp"

#include <algorithm>

namespace hibana {
namespace {

InstancePointer make_instance(const std::shared_ptr<const Asset>& asset) {
    return std::make_unique<hibana_instance>(
        hibana_instance{nullptr, asset, Simulation(asset->program, SimulationOptions{}), true});
}

void drop_stale(std::vector<InstancePointer>& idle, const LatestAsset& effect) {
    std::erase_if(idle, [&](const InstancePointer& instance) { return instance->asset != effect.asset; });
}

} // namespace

InstancePools::Pool* InstancePools::find(const std::shared_ptr<const LatestAsset>& effect) {
    for (Pool& pool : pools_)
        if (!pool.effect.owner_before(effect) && !effect.owner_before(pool.effect)) return &pool;
    return nullptr;
}

InstancePools::Pool& InstancePools::pool_for(const std::shared_ptr<const LatestAsset>& effect) {
    Pool* const found = find(effect);
    Pool& pool = found ? *found : pools_.emplace_back(Pool{effect, ++pools_made_});
    if (!pool.idle.empty() && pool.idle.back()->asset != effect->asset) drop_stale(pool.idle, *effect);
    return pool;
}

InstancePointer InstancePools::take(const std::shared_ptr<const LatestAsset>& effect) {
    Pool& pool = pool_for(effect);
    if (pool.idle.empty()) {
        if (pool.idle.capacity() <= pool.taken) pool.idle.reserve(2 * pool.taken + 1);
        pool.idle.push_back(make_instance(effect->asset));
    }
    InstancePointer instance = std::move(pool.idle.back());
    pool.idle.pop_back();
    ++pool.taken;
    instance->latest = effect;
    instance->simulation.reset();
    return instance;
}

void InstancePools::give_back(InstancePointer instance) noexcept {
    const std::shared_ptr<const LatestAsset> effect = std::move(instance->latest);
    // The game may have given the instance another effect, whose pool has no room for it.
    Pool* const pool = find(effect);
    if (!pool || pool->taken == 0) return;
    --pool->taken;
    if (pool->idle.size() < pool->idle.capacity()) pool->idle.push_back(std::move(instance));
}

void InstancePools::reserve(const std::shared_ptr<const LatestAsset>& effect, size_t count) {
    Pool& pool = pool_for(effect);
    pool.idle.reserve(count + pool.taken);
    while (pool.idle.size() < count) pool.idle.push_back(make_instance(effect->asset));
    pool.idle.resize(count);
}

void InstancePools::free_unused() {
    std::erase_if(pools_, [](const Pool& pool) { return pool.effect.expired(); });
    for (Pool& pool : pools_)
        if (const auto effect = pool.effect.lock(); !pool.idle.empty() && pool.idle.front()->asset != effect->asset)
            drop_stale(pool.idle, *effect);
}

uint64_t InstancePools::number_of(const std::shared_ptr<const LatestAsset>& effect) const {
    for (const Pool& pool : pools_)
        if (pool.effect.lock() == effect) return pool.number;
    return 0;
}

std::shared_ptr<const LatestAsset> InstancePools::find_effect(uint64_t fingerprint, uint64_t number) const {
    std::shared_ptr<const LatestAsset> found;
    for (const Pool& pool : pools_)
        if (auto effect = pool.effect.lock();
            effect && effect->asset->program.fingerprint() == fingerprint && (!found || pool.number == number))
            found = std::move(effect);
    return found;
}

void InstancePools::count(const LatestAsset* effect, hibana_scene_stats& stats) const {
    for (const Pool& pool : pools_) {
        if (effect && pool.effect.lock().get() != effect) continue;
        stats.pooled += static_cast<uint32_t>(pool.idle.size());
        for (const InstancePointer& instance : pool.idle) stats.bytes += instance->simulation.bytes();
    }
}

} // namespace hibana
