// Paths as UTF-8 on every platform, and reading whole files within a limit.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace hibana {

std::filesystem::path path_from_utf8(std::string_view text);
std::string utf8_of(const std::filesystem::path& path); // with forward slashes

struct FileBytes {
    std::string bytes;
    std::string error; // empty on success
    bool too_large = false;
};

// Refuses folders, pipes and devices, which could block for ever.
FileBytes read_file(const std::filesystem::path& path, uint64_t max_bytes);

} // namespace hibana
