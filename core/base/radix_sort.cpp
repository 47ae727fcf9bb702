#include "core/base/radix_sort.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hibana {
namespace {

constexpr size_t fewest_for_radix = 32;

void order_by_insertion(std::span<const uint32_t> keys, uint32_t* order) {
    for (uint32_t i = 0; i < keys.size(); ++i) {
        uint32_t at = i;
        for (; at > 0 && keys[order[at - 1]] > keys[i]; --at) order[at] = order[at - 1];
        order[at] = i;
    }
}

} // namespace

void order_by_key(std::span<const uint32_t> keys, uint32_t* order, uint32_t* spare) {
    if (keys.size() < fewest_for_radix) return order_by_insertion(keys, order);
    uint32_t differing = 0;
    for (const uint32_t key : keys) differing |= key ^ keys[0];

    uint32_t *from = order, *to = spare;
    std::iota(from, from + keys.size(), 0);
    for (int shift = 0; shift < 32; shift += 8) {
        if ((differing >> shift & 255) == 0) continue;
        uint32_t starts[256] = {};
        for (const uint32_t key : keys) ++starts[key >> shift & 255];
        std::exclusive_scan(starts, starts + 256, starts, 0u);
        for (const uint32_t index : std::span(from, keys.size())) to[starts[keys[index] >> shift & 255]++] = index;
        std::swap(from, to);
    }
    if (from != order) std::copy_n(from, keys.size(), order);
}

} // namespace hibana
