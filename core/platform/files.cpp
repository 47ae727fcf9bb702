#include "core/platform/files.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

namespace hibana {

std::filesystem::path path_from_utf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::string utf8_of(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

FileBytes read_file(const std::filesystem::path& path, uint64_t max_bytes) {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) return {.error = "there is no such file"};
    if (error) return {.error = error.message()};
    if (fs::is_directory(status)) return {.error = "it is a folder, not a file"};
    if (!fs::is_regular_file(status)) return {.error = "it is not an ordinary file"};

    const uint64_t size = fs::file_size(path, error);
    if (error) return {.error = error.message()};
    if (size > max_bytes)
        return {.error = "it has " + std::to_string(size) + " bytes, and the limit is " + std::to_string(max_bytes),
                .too_large = true};

    std::ifstream stream(path, std::ios::binary);
    if (!stream) return {.error = std::generic_category().message(errno)};
    std::string bytes(size, '\0');
    stream.read(bytes.data(), static_cast<std::streamsize>(size));
    if (stream.bad()) return {.error = "reading failed part of the way through"};
    bytes.resize(static_cast<size_t>(stream.gcount()));
    return {.bytes = std::move(bytes)};
}

} // namespace hibana
