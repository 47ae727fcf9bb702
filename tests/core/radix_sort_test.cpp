#include "core/base/radix_sort.hpp"

#include "core/base/hash.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <vector>

namespace hibana {
namespace {

TEST(RadixSort, OrdersAsAStableSortDoes) {
    for (const uint32_t count : {0u, 1u, 31u, 32u, 1000u})
        for (const uint32_t bits : {0u, 0x7u, 0xff00ffu, 0xf0f0f00u, UINT32_MAX}) {
            std::vector<uint32_t> keys(count), expected(count), order(count), spare(count);
            for (uint32_t i = 0; i < count; ++i) keys[i] = mix32(i) & bits;
            std::iota(expected.begin(), expected.end(), 0);
            std::stable_sort(expected.begin(), expected.end(),
                             [&](uint32_t a, uint32_t b) { return keys[a] < keys[b]; });
            order_by_key(keys, order.data(), spare.data());
            EXPECT_EQ(order, expected) << count << ' ' << bits;
        }
}

} // namespace
} // namespace hibana
