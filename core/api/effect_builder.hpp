// The way from a description to a playable effect, which the C API and the editor share.
#pragma once

#include "core/base/host.hpp"
#include "core/base/simd.hpp"
#include "core/preset/preset.hpp"

#include <hibana/hibana.hpp>

#include <functional>
#include <optional>

namespace hibana {

struct BuildOptions {
    std::filesystem::path folder; // where relative texture paths start
    std::optional<std::filesystem::path> asset_root;

    // Stands in for the file system: a file's bytes, or nothing when it is missing.
    std::function<std::optional<std::string>(const std::string& path)> read_texture;

    // Warn and draw a placeholder, where a game would get an error.
    bool replace_bad_textures = false;

    Limits limits;
    SimdTarget simd = best_simd_target();
    Host host;
};

struct BuiltEffect {
    Effect effect; // empty when any problem is an error
    Problems problems;
};

// Validates, loads the textures and compiles.
BuiltEffect build_effect(const EffectDesc& desc, const BuildOptions& options = {});

} // namespace hibana
