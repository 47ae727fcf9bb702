// JSON text to descriptions and back.
#pragma once

#include "core/preset/limits.hpp"
#include "core/preset/problem.hpp"
#include "core/preset/table.hpp"

#include <filesystem>
#include <memory>

namespace hibana {

inline constexpr int format_version = 1;

struct JsonDocument;

struct ReadOptions {
    std::vector<std::string> overrides; // each PATH=JSON
    Limits limits;
};

struct Preset {
    EffectDesc desc;   // valid when ok()
    Problems problems; // all that were found, in the order of the file
    bool had_comments = false;
    std::shared_ptr<const JsonDocument> source;

    bool ok() const { return status_of(problems) == HIBANA_OK; }

    // Gives each problem that has no line the place of its path in this preset's text.
    void locate(Problems& found) const;
};

// Both read and validate. They do not open texture files: building the effect does.
Preset read_preset(std::string_view bytes, const ReadOptions& options = {});
Preset read_preset_file(const std::filesystem::path& file, const ReadOptions& options = {});

// Everything that is wrong with a description, by path.
Problems validate(const EffectDesc& desc, const Limits& limits = {});

// The canonical text: table order, shortest numbers, and one line for each parameter of a field, wave
// or emitter that is not at its default, so that one edit changes one line.
std::string write_preset(const EffectDesc& desc);

// One parameter's value as JSON on one line.
std::string write_value(const Param& param, const Value& value);

// Its inverse. The value changes only when there are no problems of form; limits are for validate() to check.
Problems read_value(const Param& param, const Value& value, std::string_view json);

// The JSON Schema that presets/preset.schema.json holds.
std::string preset_schema();

} // namespace hibana
