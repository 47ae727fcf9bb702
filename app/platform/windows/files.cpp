#include "app/platform/files.hpp"

#include "app/platform/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>

#include <cstring>
#include <vector>

namespace hibana {
namespace {

namespace fs = std::filesystem;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

[[noreturn]] void throw_win32(DWORD code = GetLastError()) {
    throw std::system_error(int(code), std::system_category());
}

OwnedHandle open_handle(const fs::path& path, DWORD access, DWORD sharing = share_all, DWORD creation = OPEN_EXISTING) {
    return own_handle(CreateFileW(path.c_str(), access, sharing, nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr));
}

std::FILE* stream_of(OwnedHandle handle) {
    if (!handle) throw_win32();
    const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(handle.get()), _O_WRONLY | _O_BINARY);
    if (descriptor < 0) throw_win32(ERROR_TOO_MANY_OPEN_FILES);
    handle.release();
    if (std::FILE* stream = _fdopen(descriptor, "wb")) return stream;
    _close(descriptor);
    throw_win32(ERROR_TOO_MANY_OPEN_FILES);
}

// Unlike MoveFileEx, this replaces a file that a reader has open and allows to be deleted. It needs Windows 10 and
// NTFS.
bool rename_over_open_file(const fs::path& from, const fs::path& to) {
    constexpr auto rename_info_ex = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
    constexpr BOOLEAN replace_with_posix_semantics = 3;
    const OwnedHandle file = open_handle(from, DELETE);
    const std::wstring name = fs::absolute(to).native();
    std::vector<FILE_RENAME_INFO> info(2 + name.size() * sizeof(wchar_t) / sizeof(FILE_RENAME_INFO));
    info[0].ReplaceIfExists = replace_with_posix_semantics; // shares its place with the flags
    info[0].FileNameLength = DWORD(name.size() * sizeof(wchar_t));
    std::memcpy(reinterpret_cast<char*>(info.data()) + offsetof(FILE_RENAME_INFO, FileName), name.data(),
                info[0].FileNameLength);
    return file &&
           SetFileInformationByHandle(file.get(), rename_info_ex, info.data(), DWORD(info.size() * sizeof info[0]));
}

} // namespace

std::optional<FileIdentity> file_identity(const fs::path& path) {
    if (path.native().starts_with(L"\\\\.\\")) return std::nullopt; // to open a pipe is to connect to it
    const OwnedHandle file = open_handle(path, 0);
    BY_HANDLE_FILE_INFORMATION info;
    if (!file || GetFileType(file.get()) != FILE_TYPE_DISK || !GetFileInformationByHandle(file.get(), &info))
        return std::nullopt;
    return FileIdentity{info.dwVolumeSerialNumber, uint64_t{info.nFileIndexHigh} << 32 | info.nFileIndexLow};
}

std::optional<int64_t> modification_time(const fs::path& path) {
    const OwnedHandle file = open_handle(path, 0);
    FILETIME time;
    if (!file || !GetFileTime(file.get(), nullptr, nullptr, &time)) return std::nullopt;
    return int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime;
}

fs::path follow_links(fs::path path) {
    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES || !(attributes & FILE_ATTRIBUTE_REPARSE_POINT)) return path;
    const OwnedHandle file = open_handle(path, 0);
    std::wstring name(32768, L'\0');
    name.resize(file ? GetFinalPathNameByHandleW(file.get(), name.data(), DWORD(name.size()), 0) : 0);
    constexpr std::wstring_view prefix = L"\\\\?\\";
    return name.starts_with(prefix) && name.find(L':') == prefix.size() + 1 ? fs::path(name.substr(prefix.size()))
                                                                            : path;
}

std::FILE* open_unless_replaceable(const fs::path& path) {
    // Names such as NUL become \\.\NUL.
    wchar_t full[MAX_PATH] = {};
    GetFullPathNameW(path.c_str(), MAX_PATH, full, nullptr);
    if (std::wstring_view(full).starts_with(L"\\\\.\\")) return stream_of(open_handle(path, GENERIC_WRITE));

    const DWORD attributes = GetFileAttributesW(path.c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES && GetLastError() == ERROR_INVALID_NAME) throw_win32();
    if (attributes == INVALID_FILE_ATTRIBUTES) return nullptr;
    if (attributes & FILE_ATTRIBUTE_DIRECTORY) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    if (attributes & FILE_ATTRIBUTE_READONLY)
        throw std::system_error(std::make_error_code(std::errc::permission_denied));
    return nullptr;
}

std::FILE* create_unnamed_file(const fs::path& /*folder*/) { return nullptr; }
void name_file(std::FILE* /*unnamed*/, const fs::path& /*name*/) { throw_win32(ERROR_NOT_SUPPORTED); }

std::FILE* create_new_file(const fs::path& path) {
    return stream_of(open_handle(path, GENERIC_WRITE, share_all, CREATE_NEW));
}

// A new file takes its folder's permissions, as the old one nearly always did.
void copy_permissions(const fs::path& /*from*/, std::FILE* /*to*/) {}

void sync_file(std::FILE* file) {
    if (!FlushFileBuffers(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))))) throw_win32();
}

void sync_folder(const fs::path& /*folder*/) noexcept {} // replace_file writes through

void replace_file(const fs::path& from, const fs::path& to) {
    // Virus scanners, indexers and a game that reloads the file all hold it for a moment.
    constexpr DWORD patience = 2000, pause = 20; // milliseconds
    for (DWORD waited = 0; waited < patience; waited += pause) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) return;
        const DWORD error = GetLastError();
        if (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION) throw_win32(error);
        if (rename_over_open_file(from, to)) return;
        Sleep(pause);
    }
    throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy));
}

// Others may read or delete it, but not open it for writing.
std::unique_ptr<LockedFile> LockedFile::create(const fs::path& path) {
    OwnedHandle file = open_handle(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, CREATE_NEW);
    if (!file && GetLastError() == ERROR_FILE_EXISTS) return nullptr;
    if (!file) throw_win32();
    return std::unique_ptr<LockedFile>(new LockedFile(reinterpret_cast<intptr_t>(file.release())));
}

std::unique_ptr<LockedFile> LockedFile::open(const fs::path& path) {
    OwnedHandle file = open_handle(path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE);
    return std::unique_ptr<LockedFile>(file ? new LockedFile(reinterpret_cast<intptr_t>(file.release())) : nullptr);
}

LockedFile::~LockedFile() { CloseHandle(reinterpret_cast<HANDLE>(handle_)); }

void LockedFile::write(std::string_view bytes) {
    OVERLAPPED at_start{};
    DWORD written = 0;
    if (!WriteFile(reinterpret_cast<HANDLE>(handle_), bytes.data(), DWORD(bytes.size()), &written, &at_start))
        throw_win32();
}

} // namespace hibana
