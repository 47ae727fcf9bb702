#include "core/platform/files.hpp"

#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

namespace hibana {
namespace {

std::FILE* open_to_read(const std::filesystem::path& path) {
#ifdef _WIN32
    return _wfopen(path.c_str(), L"rb");
#else
    return std::fopen(path.c_str(), "rb");
#endif
}

struct CloseFile {
    void operator()(std::FILE* file) const { std::fclose(file); }
};

} // namespace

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

    // Not a stream, which would bring all of the C++ library's locales into a statically linked game.
    const std::unique_ptr<std::FILE, CloseFile> stream(open_to_read(path));
    if (!stream) return {.error = std::generic_category().message(errno)};
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), stream.get()));
    if (std::ferror(stream.get())) return {.error = "reading failed part of the way through"};
    return {.bytes = std::move(bytes)};
}

} // namespace hibana
