// Draws effects back to front in as few batches as that allows.
//
// It goes from the nearest effect to the farthest. Each emitter joins the nearest batch of its kind that lies behind
// everything it must not pass: all that overlaps it on screen, except that additive batches may pass each other.
#pragma once

#include "core/draw/draw_list.hpp"
#include "core/scene/culling.hpp"

namespace hibana {

class DrawOrder {
public:
    struct Item {
        const hibana_instance* instance;
        TileRect tiles;
        int layer;
        float depth;
        hibana_handle handle; // of two at one depth, the later is in front
    };

    void clear() { items_.clear(); }
    void add(const Item& item) { items_.push_back(item); }

    // See hibana_view_options::max_batches.
    void fill(BatchList& list, uint32_t max_batches);

private:
    struct Placed {
        uint32_t batch; // counted from the front
        uint32_t sequence;
        const Item* item;
        const Batcher* batcher;
    };

    // For each tile, the farthest batch so far that covers it.
    struct Tile {
        uint32_t any, not_additive;
    };

    size_t place_in_order(size_t max_batches);
    void place_by_effect(size_t first);
    size_t count_batches_by_effect();

    std::vector<Item> items_;
    std::vector<uint64_t> kinds_; // of each batch
    std::vector<Placed> placed_;
    std::vector<std::pair<int, const Asset*>> effects_;
    std::array<Tile, size_t{screen_tiles} * screen_tiles> tiles_;
};

} // namespace hibana
