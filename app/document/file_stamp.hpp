#pragma once

#include <filesystem>

namespace hibana {

// Differs after a file was written, replaced or removed.
struct FileStamp {
    bool exists = false;
    std::filesystem::file_time_type written;
    uintmax_t size = 0;

    FileStamp() = default;
    explicit FileStamp(const std::filesystem::path& file) {
        std::error_code error;
        written = std::filesystem::last_write_time(file, error);
        exists = !error;
        size = std::filesystem::file_size(file, error);
    }

    bool operator==(const FileStamp&) const = default;
};

} // namespace hibana
