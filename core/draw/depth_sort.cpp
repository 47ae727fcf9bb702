#include "core/draw/depth_sort.hpp"

#include "core/draw/batch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace hibana {
namespace {

constexpr uint32_t most_sorted_exactly = 512;
constexpr uint32_t fewest_for_radix = 48;
constexpr uint32_t layer_count = 16384;

// A whole number that orders as the depth does, with -0 equal to 0.
uint32_t depth_key(float depth) {
    const auto bits = std::bit_cast<uint32_t>(depth + 0.0f);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

// Keys are the depth above the index. A radix sort has no branches to mispredict, but a few are sorted faster without.
void order_exactly(const hibana_batch& sprites, uint32_t count, const glm::vec3& axis, uint32_t* order) {
    uint64_t buffers[2][most_sorted_exactly];
    uint64_t *keys = buffers[0], *other = buffers[1];
    for (uint32_t i = 0; i < count; ++i)
        keys[i] = uint64_t{depth_key(sprites.x[i] * axis.x + sprites.y[i] * axis.y + sprites.z[i] * axis.z)} << 32 | i;
    if (count < fewest_for_radix) std::sort(keys, keys + count);
    for (int shift = 32; count >= fewest_for_radix && shift < 64; shift += 8) {
        uint32_t starts[256] = {};
        for (uint32_t i = 0; i < count; ++i) ++starts[keys[i] >> shift & 255];
        if (starts[keys[0] >> shift & 255] == count) continue;
        std::exclusive_scan(starts, starts + 256, starts, 0u);
        for (uint32_t i = 0; i < count; ++i) other[starts[keys[i] >> shift & 255]++] = keys[i];
        std::swap(keys, other);
    }
    for (uint32_t i = 0; i < count; ++i) order[i] = static_cast<uint32_t>(keys[i]);
}

// The same order as the next gives, in two passes over half of a layer's bits, which saves counting up to layer_count.
void order_few_by_layer(const uint32_t* layers, uint32_t count, uint32_t* scratch, uint32_t* order) {
    constexpr uint32_t bits = 7, digits = 1 << bits;
    static_assert(digits * digits == layer_count);
    uint32_t low[digits] = {}, high[digits] = {};
    for (uint32_t i = 0; i < count; ++i) {
        ++low[layers[i] % digits];
        ++high[layers[i] / digits];
    }
    std::exclusive_scan(low, low + digits, low, 0u);
    std::exclusive_scan(high, high + digits, high, 0u);
    for (uint32_t i = 0; i < count; ++i) scratch[low[layers[i] % digits]++] = i;
    for (uint32_t i = 0; i < count; ++i) order[high[layers[scratch[i]] / digits]++] = scratch[i];
}

// One pass of a counting sort.
void order_by_layer(const uint32_t* layers, uint32_t count, uint32_t* starts, uint32_t* order) {
    std::fill_n(starts, layer_count, 0);
    for (uint32_t i = 0; i < count; ++i) ++starts[layers[i]];
    std::exclusive_scan(starts, starts + layer_count, starts, 0u);
    for (uint32_t i = 0; i < count; ++i) order[starts[layers[i]]++] = i;
}

HIBANA_NOINLINE void reorder(const float* from, const uint32_t* order, uint32_t count, float* to) {
    HIBANA_UNROLL(8)
    for (uint32_t i = 0; i < count; ++i) std::memcpy(to + i, from + order[i], sizeof(float));
}

} // namespace

size_t sort_scratch_words(uint32_t count) { return 2 * size_t{count} + max_lanes + layer_count; }

void sort_by_depth(hibana_batch& batch, const glm::vec3& towards_camera, float* spare, uint32_t* scratch,
                   SimdTarget target) {
    const uint32_t count = batch.count;
    uint32_t* const order = scratch;
    if (count <= most_sorted_exactly) {
        order_exactly(batch, count, towards_camera, order);
    } else {
        uint32_t* const layers = order + count;
        sort_kernels_for(target).layers(batch, towards_camera, layer_count, layers);
        (count < layer_count / 2 ? order_few_by_layer : order_by_layer)(layers, count, layers + count + max_lanes,
                                                                        order);
    }
    for_each_array(batch, [&]<class T>(const T*& array) {
        auto* const from = reinterpret_cast<float*>(const_cast<T*>(array));
        reorder(from, order, count, spare);
        array = reinterpret_cast<const T*>(std::exchange(spare, from));
    });
}

} // namespace hibana
