// Files that appear whole or not at all, and never in place of a file that is being read. Failures throw InputError.
#pragma once

#include "app/platform/files.hpp"

#include <deque>
#include <map>
#include <mutex>
#include <string>

namespace hibana {

// While this exists, no OutputFile on any thread replaces one of its files, by any name or link.
class ProtectedInputs {
public:
    ProtectedInputs();
    ~ProtectedInputs();
    ProtectedInputs(const ProtectedInputs&) = delete;
    ProtectedInputs& operator=(const ProtectedInputs&) = delete;

    // `role` goes into the refusal: "the preset", say. A missing file is passed over.
    void add(const std::filesystem::path& file, std::string role);

    // Throws if `output` is a protected file other than `edited`.
    static void check(const std::filesystem::path& output, const std::filesystem::path& edited = {});

private:
    struct Input {
        std::filesystem::path file;
        std::string role;
    };
    std::map<FileIdentity, Input> inputs_;
};

// Collects bytes beside the target and puts them in its place on commit(). Until then, and after any
// failure, an old file stays as it was. A link is followed, and the old file's permissions are kept.
// Pipes and devices are written directly.
class OutputFile {
public:
    // `edited` is the one input that may be replaced, for a caller whose purpose is to edit it in place.
    explicit OutputFile(const std::filesystem::path& path, std::filesystem::path edited = {});
    ~OutputFile();
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;

    void write(const void* bytes, size_t size);
    void write(std::string_view bytes) { write(bytes.data(), bytes.size()); }

    // Ends the writing early, so that a large OutputBatch does not keep all its files open.
    void close();
    void commit();

    const std::filesystem::path& path() const { return path_; }

private:
    friend class OutputBatch;

    void discard() noexcept;
    [[noreturn]] void fail(std::error_code cause);

    std::filesystem::path path_;
    std::filesystem::path edited_;
    std::filesystem::path target_;    // after following links; empty when writing directly
    std::filesystem::path temporary_; // empty while the file has no name
    std::FILE* stream_ = nullptr;
};

// Files that belong together. After a failure or Ctrl+C they are all old, or else all new.
class OutputBatch {
public:
    OutputFile& add(const std::filesystem::path& path); // on any thread
    void commit();

private:
    std::mutex mutex_;
    std::deque<OutputFile> files_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes, const std::filesystem::path& edited = {});

// Has Ctrl+C and termination wait for a commit that has begun, and then remove unfinished files.
void remove_unfinished_files_on_interrupt();

} // namespace hibana
