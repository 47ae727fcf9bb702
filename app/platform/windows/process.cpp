// hibana.exe is a windowed program, so that no console opens behind the editor. It prints to the console that started
// it, if any; console.c makes a terminal wait for it.
#include "app/platform/process.hpp"

#include "app/platform/windows/win32.hpp"

#include <winternl.h>

#include <algorithm>
#include <thread>

// The C runtime's own splitting of the command line, which also expands *.json as cmd does not.
extern "C" int __wgetmainargs(int* count, wchar_t*** arguments, wchar_t*** environment, int expand, int* new_mode);
extern "C" PEB* NTAPI RtlGetCurrentPeb();

namespace hibana {
namespace {

HANDLE standard_handles[2];
void (*interrupt_clean_up)();

bool is_open(HANDLE handle) { return handle && GetFileType(handle) != FILE_TYPE_UNKNOWN; }

bool is_console(HANDLE handle) {
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode);
}

HANDLE handle_of(Stream stream) { return standard_handles[static_cast<size_t>(stream)]; }

// The manifest's longPathAware counts only where an administrator has changed a system setting. That setting comes down
// to this bit, which Go's runtime sets in the same way.
void allow_long_paths() {
    constexpr BYTE is_long_path_aware = 0x80;
    RtlGetCurrentPeb()->Reserved2[0] |= is_long_path_aware;
}

} // namespace

std::vector<std::string> begin_process(int /*argc*/, char** /*argv*/) {
    allow_long_paths();
    const HANDLE inherited[] = {GetStdHandle(STD_OUTPUT_HANDLE), GetStdHandle(STD_ERROR_HANDLE)};
    const bool attached = AttachConsole(ATTACH_PARENT_PROCESS);
    for (size_t i = 0; i < 2; ++i) {
        if (is_open(inherited[i])) standard_handles[i] = inherited[i];
        else if (attached)
            standard_handles[i] = CreateFileW(L"CONOUT$", GENERIC_READ | GENERIC_WRITE,
                                              FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, OPEN_EXISTING, 0, nullptr);
    }

    int count = 0, new_mode = 0;
    wchar_t **arguments = nullptr, **environment = nullptr;
    __wgetmainargs(&count, &arguments, &environment, 1, &new_mode);
    std::vector<std::string> texts;
    for (int i = 1; i < count; ++i) texts.push_back(narrow(arguments[i]));
    return texts;
}

void on_interrupt(void (*clean_up)()) {
    interrupt_clean_up = clean_up;
    SetConsoleCtrlHandler(
        [](DWORD /*event*/) -> BOOL {
            interrupt_clean_up();
            return TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
        },
        TRUE);
}

bool write_standard(Stream stream, std::string_view text) {
    const HANDLE handle = handle_of(stream);
    DWORD written = 0;
    if (!handle || text.empty()) return true;
    if (is_console(handle)) {
        const std::wstring wide = widen(text);
        return WriteConsoleW(handle, wide.data(), DWORD(wide.size()), &written, nullptr);
    }
    if (WriteFile(handle, text.data(), DWORD(text.size()), &written, nullptr)) return true;
    errno = GetLastError() == ERROR_DISK_FULL ? ENOSPC : EPIPE;
    return false;
}

bool stderr_is_terminal() { return is_console(handle_of(Stream::errors)); }

void alert_without_terminal(std::string_view message) {
    if (!handle_of(Stream::errors)) MessageBoxW(nullptr, widen(message).c_str(), L"Hibana", MB_ICONERROR);
}

unsigned usable_processors() { return std::max(1u, std::thread::hardware_concurrency()); }

} // namespace hibana
