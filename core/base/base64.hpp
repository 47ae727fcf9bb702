#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hibana {

std::string encode_base64(std::string_view bytes);

// Skips white space and needs no padding. Empty for any other stray character.
std::optional<std::string> decode_base64(std::string_view text);

} // namespace hibana
