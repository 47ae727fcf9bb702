// Finds the font files that the editor's text is drawn with.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

namespace hibana {

enum class FontRole : uint8_t { text, bold, icons, japanese, symbols };

struct FontFile {
    std::filesystem::path path; // TrueType or OpenType
    int index = 0;              // within a collection
};

// Inter and Fork Awesome where they are installed or shipped, and otherwise the system's nearest. Icons have no
// stand-in.
std::optional<FontFile> find_font(FontRole role);

} // namespace hibana
