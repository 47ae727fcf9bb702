// What std::filesystem and <cstdio> lack. Failures throw std::system_error.
#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

namespace hibana {

// The same for every name and link of one file.
struct FileIdentity {
    uint64_t device = 0;
    uint64_t number = 0;

    auto operator<=>(const FileIdentity&) const = default;
};

// Empty unless the path leads to an ordinary file.
std::optional<FileIdentity> file_identity(const std::filesystem::path& path);

// In the system's own finest unit, which std::filesystem does not always use. Empty for a missing file.
std::optional<int64_t> modification_time(const std::filesystem::path& path);

// The file that writing to `path` would change, whether or not that exists yet.
std::filesystem::path follow_links(std::filesystem::path path);

// For a pipe, a device or standard output, which cannot be replaced by renaming. Null for an ordinary file and for a
// name that is free. Throws when the path is a folder, or a file that the user may not write.
std::FILE* open_unless_replaceable(const std::filesystem::path& path);

// A file without a name leaves nothing behind however the program ends. Null where the file system has none.
std::FILE* create_unnamed_file(const std::filesystem::path& folder);
void name_file(std::FILE* unnamed, const std::filesystem::path& name);

std::FILE* create_new_file(const std::filesystem::path& path);

// As far as the user may, and not at all when `from` is missing.
void copy_permissions(const std::filesystem::path& from, std::FILE* to);

// These return once the bytes, or the folder's names, would survive a power cut.
void sync_file(std::FILE* file);
void sync_folder(const std::filesystem::path& folder) noexcept;

// Renames in one step, so that `to` is always whole. Where another program's hold on `to` prevents that, waits
// briefly, and then fails with device_or_resource_busy.
void replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

// A file that no other process can lock at the same time. The system drops the lock however this one ends.
class LockedFile {
public:
    // Null when the name is taken.
    static std::unique_ptr<LockedFile> create(const std::filesystem::path& path);

    // Null when it is missing or locked.
    static std::unique_ptr<LockedFile> open(const std::filesystem::path& path);

    ~LockedFile();
    LockedFile(const LockedFile&) = delete;
    LockedFile& operator=(const LockedFile&) = delete;

    // From the start, and in place: replacing the file would lose the lock.
    void write(std::string_view bytes);

private:
    explicit LockedFile(intptr_t handle) : handle_(handle) {}

    intptr_t handle_;
};

} // namespace hibana
