#include "app/platform/files.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <tuple>

namespace hibana {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno(int number = errno) { throw std::system_error(number, std::generic_category()); }

std::FILE* stream_of(int descriptor) {
    if (descriptor < 0) throw_errno();
    if (std::FILE* stream = fdopen(descriptor, "wb")) return stream;
    close(descriptor);
    throw_errno(ENOMEM);
}

} // namespace

fs::path follow_links(fs::path path) {
    constexpr int max_links = 40;
    std::error_code error;
    for (int i = 0; i < max_links && fs::is_symlink(path, error); ++i)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

std::FILE* open_unless_replaceable(const fs::path& path) {
    struct stat found {};
    if (stat(path.c_str(), &found) != 0) {
        if (errno == ENOENT) return nullptr;
        throw_errno();
    }
    if (access(path.c_str(), W_OK) != 0) throw_errno();
    const bool names_a_descriptor = path == "/dev/stdout" || path.parent_path() == "/dev/fd";
    if (S_ISREG(found.st_mode) && !names_a_descriptor) return nullptr;
    return stream_of(open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
}

std::FILE* create_unnamed_file(const fs::path& folder) {
    if (access("/proc/self/fd", X_OK) != 0) return nullptr; // name_file needs it
    const int descriptor = open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    return descriptor < 0 ? nullptr : stream_of(descriptor);
}

void name_file(std::FILE* unnamed, const fs::path& name) {
    const std::string link = "/proc/self/fd/" + std::to_string(fileno(unnamed));
    if (linkat(AT_FDCWD, link.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) != 0) throw_errno();
}

std::FILE* create_new_file(const fs::path& path) {
    return stream_of(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
}

void copy_permissions(const fs::path& from, std::FILE* to) {
    struct stat old {};
    if (stat(from.c_str(), &old) != 0) return;
    // Only root may give a file away; for others the group is the most that can be kept.
    if (fchown(fileno(to), old.st_uid, old.st_gid) != 0)
        std::ignore = fchown(fileno(to), static_cast<uid_t>(-1), old.st_gid);
    fchmod(fileno(to), old.st_mode & 0777);
}

void sync_file(std::FILE* file) {
    if (fsync(fileno(file)) != 0 && errno != EINVAL) throw_errno();
}

void sync_folder(const fs::path& folder) noexcept {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

void replace_file(const fs::path& from, const fs::path& to) {
    if (std::rename(from.c_str(), to.c_str()) != 0) throw_errno();
}

std::unique_ptr<LockedFile> LockedFile::create(const fs::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    if (descriptor < 0 && errno == EEXIST) return nullptr;
    if (descriptor < 0) throw_errno();
    flock(descriptor, LOCK_EX);
    return std::unique_ptr<LockedFile>(new LockedFile(descriptor));
}

std::unique_ptr<LockedFile> LockedFile::open(const fs::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDWR | O_CLOEXEC);
    if (descriptor < 0) return nullptr;
    std::unique_ptr<LockedFile> file(new LockedFile(descriptor));
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? std::move(file) : nullptr;
}

LockedFile::~LockedFile() { close(static_cast<int>(handle_)); }

void LockedFile::write(std::string_view bytes) {
    const ssize_t written = pwrite(static_cast<int>(handle_), bytes.data(), bytes.size(), 0);
    if (written != std::ssize(bytes)) throw_errno(written < 0 ? errno : ENOSPC);
}

} // namespace hibana
