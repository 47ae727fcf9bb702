// <windows.h>, and what the files beside this one share.
#pragma once

#include <windows.h>

#include <memory>
#include <string>
#include <string_view>

namespace hibana {

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

inline OwnedHandle own_handle(HANDLE handle) { return OwnedHandle(handle == INVALID_HANDLE_VALUE ? nullptr : handle); }

// Empty when MB_ERR_INVALID_CHARS is among the flags and the bytes are not in that code page.
inline std::wstring widen(std::string_view text, UINT code_page = CP_UTF8, DWORD flags = 0) {
    std::wstring wide(text.size(), L'\0');
    wide.resize(MultiByteToWideChar(code_page, flags, text.data(), int(text.size()), wide.data(), int(wide.size())));
    return wide;
}

inline std::string narrow(std::wstring_view wide) {
    std::string text(3 * wide.size(), '\0');
    text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), int(wide.size()), text.data(), int(text.size()), nullptr,
                                    nullptr));
    return text;
}

} // namespace hibana
