// Reads a file that a preset names: from a data: URI, through the game's read_texture, or from disk within asset_root.
#pragma once

#include "core/load/build_asset.hpp"

namespace hibana {

// How problems with one kind of file are reported.
struct FileKind {
    std::string_view noun;
    std::string_view media_type;
    ProblemCode missing;
    ProblemCode damaged;
    ProblemCode forbidden;
};

inline constexpr FileKind image_file{"image", "image/png", ProblemCode::texture_missing, ProblemCode::texture_damaged,
                                     ProblemCode::texture_forbidden};

struct AssetFile {
    std::string name; // the path joined to the folder, or "data:"
    std::string bytes;
    bool external = false; // the game has the file, and kept its bytes to itself
    std::optional<Refusal> refusal;
};

// Counts the bytes of all files that it reads against one limit. A nested preset's files are read with a copy of the
// options whose folder is that preset's.
class AssetFileReader {
public:
    AssetFileReader(const FileKind& kind, uint64_t max_bytes) : kind_(kind), max_bytes_(max_bytes) {}

    // `reference` is a path or a data: URI. Where there is a `convert`, it does the reading of a path.
    AssetFile read(std::string_view reference, const BuildOptions& options, const ConvertFile& convert = nullptr);

private:
    std::optional<Refusal> decode_uri(std::string_view uri, AssetFile& file) const;
    std::optional<Refusal> fetch(std::string_view reference, const BuildOptions& options, const ConvertFile& convert,
                                 AssetFile& file) const;
    Refusal too_many_bytes() const;

    FileKind kind_;
    uint64_t max_bytes_;
    uint64_t used_bytes_ = 0;
};

// False for an empty reference, and for builtin:, field: and data: ones.
bool names_a_file(std::string_view reference);

// Takes \ as a separator too, since presets written on Windows must load everywhere.
std::filesystem::path path_of_reference(std::string_view reference);

} // namespace hibana
