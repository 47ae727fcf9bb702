// What can be wrong with a preset.
#pragma once

#include <hibana/hibana.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// name, stable code, and the status that a load ends with (HIBANA_OK for a warning)
// clang-format off
#define HIBANA_PROBLEM_CODES(X) \
    X(unreadable,         "unreadable",         HIBANA_ERROR_FILE) \
    X(empty_file,         "empty-file",         HIBANA_ERROR_NOT_A_PRESET) \
    X(not_a_preset,       "not-a-preset",       HIBANA_ERROR_NOT_A_PRESET) \
    X(too_new,            "too-new",            HIBANA_ERROR_TOO_NEW) \
    X(bad_version,        "bad-version",        HIBANA_ERROR_PRESET) \
    X(encoding,           "encoding",           HIBANA_ERROR_PRESET) \
    X(syntax,             "syntax",             HIBANA_ERROR_PRESET) \
    X(merge_conflict,     "merge-conflict",     HIBANA_ERROR_PRESET) \
    X(decimal_comma,      "decimal-comma",      HIBANA_ERROR_PRESET) \
    X(duplicate_key,      "duplicate-key",      HIBANA_ERROR_PRESET) \
    X(unknown_key,        "unknown-key",        HIBANA_ERROR_PRESET) \
    X(wrong_type,         "wrong-type",         HIBANA_ERROR_PRESET) \
    X(unknown_choice,     "unknown-choice",     HIBANA_ERROR_PRESET) \
    X(out_of_range,       "out-of-range",       HIBANA_ERROR_PRESET) \
    X(bad_name,           "bad-name",           HIBANA_ERROR_PRESET) \
    X(unknown_reference,  "unknown-reference",  HIBANA_ERROR_PRESET) \
    X(conflict,           "conflict",           HIBANA_ERROR_PRESET) \
    X(cycle,              "cycle",              HIBANA_ERROR_PRESET) \
    X(bad_override,       "bad-override",       HIBANA_ERROR_PRESET) \
    X(limit,              "limit",              HIBANA_ERROR_LIMIT) \
    X(texture_missing,    "texture-missing",    HIBANA_ERROR_TEXTURE) \
    X(texture_damaged,    "texture-damaged",    HIBANA_ERROR_TEXTURE) \
    X(texture_forbidden,  "texture-forbidden",  HIBANA_ERROR_TEXTURE) \
    X(preset_missing,     "preset-missing",     HIBANA_ERROR_FILE) \
    X(preset_damaged,     "preset-damaged",     HIBANA_ERROR_PRESET) \
    X(preset_forbidden,   "preset-forbidden",   HIBANA_ERROR_FILE) \
    X(preset_left_out,    "preset-left-out",    HIBANA_OK) \
    X(costly,             "costly",             HIBANA_OK) \
    X(mesh_missing,       "mesh-missing",       HIBANA_ERROR_MESH) \
    X(mesh_damaged,       "mesh-damaged",       HIBANA_ERROR_MESH) \
    X(mesh_forbidden,     "mesh-forbidden",     HIBANA_ERROR_MESH) \
    X(mesh_unconverted,   "mesh-unconverted",   HIBANA_ERROR_MESH) \
    X(flat_texture,       "flat-texture",       HIBANA_OK) \
    X(mesh_replaced,      "mesh-replaced",      HIBANA_OK) \
    X(texture_replaced,   "texture-replaced",   HIBANA_OK)
// clang-format on

namespace hibana {

#define HIBANA_PROBLEM_ENUMERATOR(name, code, status) name,
enum class ProblemCode : uint8_t { HIBANA_PROBLEM_CODES(HIBANA_PROBLEM_ENUMERATOR) };

struct Problem {
    ProblemCode code;
    std::string path;
    std::string message;
    uint32_t line = 0; // from 1; 0 when no line is to blame
    uint32_t column = 0;

    const char* code_name() const;
    hibana_status status() const;
    bool is_warning() const { return status() == HIBANA_OK; }

    // "file:line:column: path: message", leaving out what is not known.
    std::string describe(std::string_view file) const;
};

using Problems = std::vector<Problem>;

// That of the first error; HIBANA_OK when there are only warnings.
hibana_status status_of(const Problems& problems);

// One line for each.
std::string describe(const Problems& problems, std::string_view file);

} // namespace hibana
