#pragma once

#include "core/platform/simd.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace hibana {

struct EditorOptions {
    std::filesystem::path preset;     // empty for an untitled copy of the campfire
    std::filesystem::path screenshot; // when given: save the window there once the effect shows, and leave
    std::vector<std::string> overrides;
    SimdTarget simd = best_simd_target();
    unsigned threads = 0;
};

// Returns the exit status; in a browser at once, and the editor runs on.
// Throws std::runtime_error when no window can be opened.
int run_editor(const EditorOptions& options);

} // namespace hibana
