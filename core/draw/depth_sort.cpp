#include "core/draw/depth_sort.hpp"

#include "core/base/radix_sort.hpp"
#include "core/draw/batch.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>
#include <utility>

namespace hibana {
namespace {

constexpr uint32_t most_sorted_exactly = 512;
constexpr uint32_t layer_count = 16384;

// A whole number that orders as the depth does, with -0 equal to 0.
uint32_t depth_key(float depth) {
    const auto bits = std::bit_cast<uint32_t>(depth + 0.0f);
    return bits >> 31 ? ~bits : bits | 0x80000000u;
}

void order_exactly(const hibana_batch& sprites, uint32_t count, const glm::vec3& axis, uint32_t* order) {
    uint32_t keys[most_sorted_exactly], spare[most_sorted_exactly];
    for (uint32_t i = 0; i < count; ++i)
        keys[i] = depth_key(sprites.x[i] * axis.x + sprites.y[i] * axis.y + sprites.z[i] * axis.z);
    order_by_key({keys, count}, order, spare);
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
        uint32_t* const more = layers + count + max_lanes;
        // Both give the same order.
        if (count < layer_count / 4) order_by_key({layers, count}, order, more);
        else order_by_layer(layers, count, more, order);
    }
    for_each_array(batch, [&]<class T>(const T*& array) {
        auto* const from = reinterpret_cast<float*>(const_cast<T*>(array));
        reorder(from, order, count, spare);
        array = reinterpret_cast<const T*>(std::exchange(spare, from));
    });
}

} // namespace hibana
