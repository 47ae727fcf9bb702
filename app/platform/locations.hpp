// Where the program's own files and the user's are.
#pragma once

#include <filesystem>

namespace hibana {

std::filesystem::path program_file();
std::filesystem::path home_folder();

// For settings and recovery copies. It may not exist yet.
std::filesystem::path config_folder();

// A folder that comes with the program: the checkout's in a build tree, and otherwise that of the installation,
// wherever it has been moved. Empty when there is none.
std::filesystem::path shipped_folder(const char* name);

// Holds effects/, learn/ and noise/.
inline std::filesystem::path shipped_presets_folder() { return shipped_folder("presets"); }

} // namespace hibana
