// Another tool's file while it is imported: its content, the files beside it, and what there is to say about it.
#pragma once

#include "app/common/error.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace pugi {
class xml_document;
class xml_node;
} // namespace pugi

namespace hibana {

// A sound file of some other kind, as opposed to a damaged effect.
class NotAnEffect : public InputError {
public:
    using InputError::InputError;
};

// Looks past white space and a byte order mark, in UTF-8 and UTF-16 alike.
bool starts_like_xml(std::string_view start);

class SourceFile {
public:
    // `bytes` must outlive this. XML is decoded and parsed at once, which throws InputError if it is damaged.
    SourceFile(std::string_view bytes, std::filesystem::path path);
    ~SourceFile();

    const std::filesystem::path& path() const { return path_; }
    std::string_view bytes() const { return bytes_; }

    bool is_xml() const { return xml_ != nullptr; }
    pugi::xml_node xml_root() const;              // only when is_xml(); its text is UTF-8
    uint32_t line_of(const pugi::xml_node& node); // quick when nodes come in the file's order

    // Follows a path from the file's folder as Windows would: with either slash, and in any case.
    std::optional<std::filesystem::path> find_side_file(std::string relative) const;

    // Read textures and meshes through this, so that no output replaces them. Throws InputError.
    std::string read_side_file(const std::filesystem::path& file, uint64_t max_bytes);
    const std::vector<std::filesystem::path>& side_files() const { return side_files_; }

    void warn(std::string message); // the same message is kept once
    const std::vector<std::string>& warnings() const { return warnings_; }

    // Both put the file's name first. The first throws InputError, and the second NotAnEffect.
    [[noreturn]] void fail(std::string_view message) const;
    [[noreturn]] void refuse(std::string_view what_it_is) const;

private:
    std::string decoded_text() const;
    uint32_t line_at(ptrdiff_t offset);

    std::string_view bytes_;
    std::filesystem::path path_;
    std::string text_;
    std::unique_ptr<pugi::xml_document> xml_;
    ptrdiff_t counted_ = 0; // the offset that line_ is the line of
    uint32_t line_ = 1;
    std::vector<std::filesystem::path> side_files_;
    std::vector<std::string> warnings_;
};

} // namespace hibana
