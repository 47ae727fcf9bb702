// The XML tree that both kinds of file hold.
#pragma once

#include "app/import/common/source_file.hpp"

namespace hibana::effekseer {

inline constexpr size_t max_project_bytes = 32u << 20; // of the editor's data, unpacked
inline constexpr size_t max_elements = 1'000'000;
inline constexpr int max_element_depth = 100;

// Fills an empty document. Throws InputError, without the file's name, for damage and past the limits.
void read_project(const SourceFile& source, pugi::xml_document& project);

} // namespace hibana::effekseer
