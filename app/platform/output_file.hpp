// Files that appear whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace hibana {

// Collects bytes beside the target and puts them in its place on commit(). Until then, and after any
// failure, an old file stays as it was. A link is followed, and the old file's permissions are kept.
// Pipes and devices are written directly. Failures throw InputError.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(const void* bytes, size_t size);
    void write(std::string_view bytes) { write(bytes.data(), bytes.size()); }
    void flush(); // finds a full disk now, for files that must be committed together
    void commit();

    const std::filesystem::path& path() const { return path_; }

private:
    int open_beside_target();
    void choose_temporary_name();
    void discard() noexcept;
    [[noreturn]] void fail(int error_number);

    std::filesystem::path path_;
    std::filesystem::path target_; // after following links; empty when writing directly
    std::string temporary_;        // empty while the file has no name
    std::FILE* stream_ = nullptr;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

// Has Ctrl+C and termination remove unfinished files first, on file systems where those have names.
void remove_unfinished_files_on_signals();

} // namespace hibana
