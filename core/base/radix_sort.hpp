#pragma once

#include <cstdint>
#include <span>

namespace hibana {

// Fills `order` with the keys' indices, by rising key and then by rising index. `spare` is as long as the others.
// Unlike std::stable_sort it allocates nothing, and has no branches to mispredict.
void order_by_key(std::span<const uint32_t> keys, uint32_t* order, uint32_t* spare);

} // namespace hibana
