#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace hibana {

// UTF-8 from an encoding with a name such as "Shift_JIS". Empty when the system does not know that one, or the bytes
// are not in it.
std::optional<std::string> decode_text(std::string_view bytes, const std::string& encoding);

} // namespace hibana
