#pragma once

#include <string>
#include <string_view>

namespace hibana {

// Unpacks gzip or zlib data. Throws InputError for damage, and past `max_bytes`.
std::string inflate_within(std::string_view packed, size_t max_bytes);

} // namespace hibana
