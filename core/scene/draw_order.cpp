#include "core/scene/draw_order.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace hibana {
namespace {

bool has_particles(const hibana_instance& instance, const Batcher& batcher) {
    return batcher.particles_in(instance.simulation.emitters()[batcher.emitter]) > 0;
}

uint64_t kind_of(const hibana_instance& instance, const Batcher& batcher) {
    const float hue = instance.simulation.state().settings.hue_shift + instance.asset->program.desc.hue_shift;
    return batcher.has_hue && hue != 0 ? Hasher().number(batcher.kind).number(hue).value() : batcher.kind;
}

template <class Tiles, class Visit>
void for_each_tile(Tiles& tiles, const TileRect& rect, const Visit& visit) {
    for (int y = rect.first.y; y <= rect.last.y; ++y)
        for (int at = y * screen_tiles + rect.first.x; at <= y * screen_tiles + rect.last.x; ++at)
            visit(tiles[static_cast<size_t>(at)]);
}

} // namespace

// Returns how many items it placed before the batches ran out.
size_t DrawOrder::place_in_order(size_t max_batches) {
    kinds_.clear();
    placed_.clear();
    tiles_.fill({});
    for (const Item& item : items_) {
        const size_t batches_before = kinds_.size(), placed_before = placed_.size();
        Tile under{};
        for_each_tile(tiles_, item.tiles, [&](const Tile& tile) {
            under = {std::max(under.any, tile.any), std::max(under.not_additive, tile.not_additive)};
        });
        Tile own{};
        const auto& batchers = item.instance->asset->batchers;
        for (size_t next = batchers.size(); next-- > 0;) {
            const Batcher& batcher = *batchers[next];
            if (!has_particles(*item.instance, batcher)) continue;
            const bool additive = batcher.desc.blend == Blend::additive && !batcher.desc.depth_write;
            const uint32_t nearest =
                additive ? std::max(under.not_additive, own.not_additive) : std::max(under.any, own.any);
            const uint64_t kind = kind_of(*item.instance, batcher);
            const auto batch =
                static_cast<uint32_t>(std::find(kinds_.begin() + nearest, kinds_.end(), kind) - kinds_.begin());
            if (batch == kinds_.size()) kinds_.push_back(kind);
            placed_.push_back({batch, static_cast<uint32_t>(placed_.size()), &item, &batcher});
            own = {std::max(own.any, batch), additive ? own.not_additive : batch};
        }
        if (kinds_.size() > max_batches) {
            kinds_.resize(batches_before);
            placed_.resize(placed_before);
            return static_cast<size_t>(&item - items_.data());
        }
        for_each_tile(tiles_, item.tiles, [&](Tile& tile) {
            tile = {std::max(tile.any, own.any), std::max(tile.not_additive, own.not_additive)};
        });
    }
    return items_.size();
}

// Also lists each effect of each layer in effects_, nearest first.
size_t DrawOrder::count_batches_by_effect() {
    effects_.clear();
    size_t batches = 0;
    for (const Item& item : items_) {
        const std::pair effect(item.layer, item.instance->asset.get());
        if (std::find(effects_.begin(), effects_.end(), effect) != effects_.end()) continue;
        effects_.push_back(effect);
        batches += effect.second->batchers.size();
    }
    return batches;
}

// One batch for each emitter of each effect, for the items from `first` on.
void DrawOrder::place_by_effect(size_t first) {
    auto batch = static_cast<uint32_t>(kinds_.size());
    for (const auto& [layer, asset] : effects_) {
        for (const Item& item : std::span(items_).subspan(first)) {
            if (item.layer != layer || item.instance->asset.get() != asset) continue;
            for (size_t i = 0; i < asset->batchers.size(); ++i)
                if (const Batcher& batcher = *asset->batchers[asset->batchers.size() - 1 - i];
                    has_particles(*item.instance, batcher))
                    placed_.push_back(
                        {batch + static_cast<uint32_t>(i), static_cast<uint32_t>(placed_.size()), &item, &batcher});
        }
        batch += static_cast<uint32_t>(asset->batchers.size());
    }
}

void DrawOrder::fill(BatchList& list, uint32_t max_batches) {
    std::sort(items_.begin(), items_.end(), [](const Item& a, const Item& b) {
        return std::tie(b.layer, a.depth, b.handle) < std::tie(a.layer, b.depth, a.handle);
    });
    if (place_in_order(max_batches) < items_.size())
        place_by_effect(place_in_order(max_batches - std::min<size_t>(count_batches_by_effect(), max_batches)));

    std::sort(placed_.begin(), placed_.end(), [](const Placed& a, const Placed& b) {
        return std::tie(b.batch, b.sequence) < std::tie(a.batch, a.sequence);
    });
    for (const Item& item : items_) list.keep_alive(item.instance->asset);
    uint32_t batch = UINT32_MAX;
    for (const Placed& placed : placed_)
        list.add_piece(*placed.batcher, placed.item->instance->simulation,
                       std::exchange(batch, placed.batch) != placed.batch);
}

} // namespace hibana
