// Turns other tools' effects into Hibana presets. docs/import.md says what becomes of each setting.
#pragma once

#include "app/common/error.hpp"
#include "core/desc/effect_desc.hpp"

#include <filesystem>

namespace hibana {

// Which way +y points on screen in the file's own numbers.
enum class YAxis : uint8_t { automatic, up, down };

struct ImportOptions {
    float scale = 1; // world units for each pixel, or for each XNA unit
    YAxis y_axis = YAxis::automatic;

    // Either replaces the file's emission. XNA files have none, and otherwise get a rate that fills their pool.
    std::optional<float> rate;
    std::optional<int> burst;

    bool frame = true; // plays the effect, to aim the preview camera at it
};

struct Imported {
    EffectDesc desc; // valid, with its texture embedded, so that it can be saved anywhere
    std::string format;
    std::vector<std::string> warnings; // all that could not be carried over exactly
};

// A sound file of some other kind, as opposed to a damaged effect.
class NotAnEffect : public InputError {
public:
    using InputError::InputError;
};

// Whether the file is for import_file to open or explain, and not for the preset reader. Goes by content.
bool is_foreign_effect(const std::filesystem::path& file);

// Both throw InputError. `file` names the effect, and textures are looked for beside it.
Imported import_file(const std::filesystem::path& file, const ImportOptions& options = {});
Imported import_bytes(std::string_view bytes, const std::filesystem::path& file, const ImportOptions& options = {});

} // namespace hibana
