#pragma once

#include "app/platform/files.hpp"

namespace hibana {

// Differs after a file was written, replaced or removed.
struct FileStamp {
    bool exists = false;
    std::optional<int64_t> written;
    uintmax_t size = 0;

    FileStamp() = default;
    explicit FileStamp(const std::filesystem::path& file) {
        std::error_code error;
        written = modification_time(file);
        exists = written.has_value();
        size = std::filesystem::file_size(file, error);
    }

    bool operator==(const FileStamp&) const = default;
};

} // namespace hibana
