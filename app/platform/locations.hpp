#pragma once

#include <filesystem>

namespace hibana {

// The folder that holds effects/, learn/ and noise/: the checkout's in a build tree, and otherwise that of
// the installation, wherever it has been moved. Empty when the program has been parted from it.
std::filesystem::path shipped_presets_folder();

} // namespace hibana
