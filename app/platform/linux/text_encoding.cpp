#include "app/platform/text_encoding.hpp"

#include <iconv.h>
#include <strings.h>

#include <cstdint>

namespace hibana {

std::optional<std::string> decode_text(std::string_view bytes, const std::string& encoding) {
    // Such files come from Windows. The strict standard lacks its characters, and reads a backslash as a yen sign.
    const bool japanese = !strcasecmp(encoding.c_str(), "Shift_JIS") || !strcasecmp(encoding.c_str(), "Shift-JIS") ||
                          !strcasecmp(encoding.c_str(), "SJIS");
    iconv_t converter = iconv_open("UTF-8", japanese ? "CP932" : encoding.c_str());
    if (reinterpret_cast<intptr_t>(converter) == -1) return std::nullopt;
    std::string text(4 * bytes.size(), '\0');
    char* in = const_cast<char*>(bytes.data());
    char* out = text.data();
    size_t in_left = bytes.size(), out_left = text.size();
    const bool whole = iconv(converter, &in, &in_left, &out, &out_left) != SIZE_MAX;
    iconv_close(converter);
    text.resize(text.size() - out_left);
    return whole ? std::optional(std::move(text)) : std::nullopt;
}

} // namespace hibana
