#include "app/platform/text_encoding.hpp"

#include "app/platform/windows/win32.hpp"

#include <cstdio>

namespace hibana {
namespace {

// Windows knows encodings by number. 0 for a name that is not known.
UINT code_page_named(std::string name) {
    constexpr std::pair<std::string_view, UINT> pages[] = {
        {"shift_jis", 932}, {"shift-jis", 932}, {"sjis", 932},     {"windows-31j", 932},
        {"euc-jp", 20932},  {"gb2312", 936},    {"gbk", 936},      {"gb18030", 54936},
        {"big5", 950},      {"euc-kr", 949},    {"koi8-r", 20866}, {"us-ascii", 20127}};
    CharLowerBuffA(name.data(), DWORD(name.size()));
    for (const auto& [known, page] : pages)
        if (name == known) return page;
    UINT number = 0;
    if (std::sscanf(name.c_str(), "iso-8859-%2u", &number) == 1) return 28590 + number;
    if (std::sscanf(name.c_str(), "windows-%5u", &number) != 1) std::sscanf(name.c_str(), "cp%5u", &number);
    return number;
}

} // namespace

std::optional<std::string> decode_text(std::string_view bytes, const std::string& encoding) {
    const UINT page = code_page_named(encoding);
    const std::wstring wide = page == 0 ? L"" : widen(bytes, page, MB_ERR_INVALID_CHARS);
    return wide.empty() && !bytes.empty() ? std::nullopt : std::optional(narrow(wide));
}

} // namespace hibana
