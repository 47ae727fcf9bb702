// From a valid description to an asset: compiles it, reads the files that it names and checks its size.
#pragma once

#include "core/base/host.hpp"
#include "core/platform/simd.hpp"
#include "core/preset/preset.hpp"

#include <functional>
#include <optional>

namespace hibana {

struct Asset;

// Why a file cannot be used; the caller knows the parameter to blame.
struct Refusal {
    ProblemCode code;
    std::string message;
};

struct ConvertedFile {
    std::string bytes;
    std::optional<Refusal> refusal;
};
using ConvertFile = std::function<ConvertedFile(const std::filesystem::path& file)>;

struct BuildOptions {
    std::filesystem::path folder; // where relative paths start
    std::optional<std::filesystem::path> asset_root;

    // Stands in for the file system: a file's bytes, or nothing when it is missing.
    std::function<std::optional<std::string>(const std::string& path)> read_texture;

    // Reads a glTF or OBJ file as .hmesh bytes. Only the tool has one.
    ConvertFile convert_mesh;

    // For meshes too: warn and draw a placeholder, where a game would get an error.
    bool replace_bad_textures = false;

    // Hears what share of the emitters have their textures and meshes. Returning false gives up, with no effect.
    std::function<bool(double share)> progress;

    Limits limits;
    SimdTarget simd = best_simd_target();
    Host host;
};

// Null when a problem is an error.
std::shared_ptr<const Asset> build_asset(EffectDesc desc, const BuildOptions& options, Problems& problems);

} // namespace hibana
