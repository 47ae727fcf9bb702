// What Linux and the browser do alike.
#include "app/platform/files.hpp"

#include <sys/stat.h>

namespace hibana {

std::optional<FileIdentity> file_identity(const std::filesystem::path& path) {
    struct stat found {};
    if (stat(path.c_str(), &found) != 0 || !S_ISREG(found.st_mode)) return std::nullopt;
    return FileIdentity{found.st_dev, found.st_ino};
}

std::optional<int64_t> modification_time(const std::filesystem::path& path) {
    std::error_code error;
    const std::filesystem::file_time_type time = std::filesystem::last_write_time(path, error);
    return error ? std::nullopt : std::optional(static_cast<int64_t>(time.time_since_epoch().count()));
}

} // namespace hibana
