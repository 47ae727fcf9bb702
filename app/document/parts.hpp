// Edits to an effect's named parts that keep the references between them whole.
#pragma once

#include "core/preset/table.hpp"

#include <filesystem>
#include <optional>

namespace hibana {

enum class PartKind : uint8_t { effect, emitter, field, wave, parameter };

struct Part {
    PartKind kind = PartKind::effect;
    size_t index = 0;

    bool operator==(const Part&) const = default;
};

// All but `effect`, which stands for the settings of the whole and is in no list.
inline constexpr PartKind listed_kinds[] = {PartKind::emitter, PartKind::field, PartKind::wave, PartKind::parameter};

std::string_view kind_name(PartKind kind); // "emitter"
std::optional<PartKind> kind_referred_to(TextRole role);

// The views are mutable, as those of the parameter tables are.
List parts_of(const EffectDesc& effect, PartKind kind);
Group group_of_part(const EffectDesc& effect, Part part);
const std::string& part_name(const EffectDesc& effect, Part part);
std::optional<Part> find_part(const EffectDesc& effect, PartKind kind, std::string_view name);

// `wanted`, or else that with the lowest free number.
std::string unique_name(const EffectDesc& effect, PartKind kind, const std::string& wanted);

// The paths of the parameters that name one of these parts.
std::vector<std::string> references_to(const EffectDesc& effect, std::span<const Part> parts);

// Sets the string parameter at a path, if that still exists.
void set_text(EffectDesc& effect, std::string_view path, const std::string& text);

// These parts, all of one kind, and the descendants of those that are emitters; in the order of their list.
std::vector<Part> whole_branches(const EffectDesc& effect, std::span<const Part> parts);

// Copies whole branches, in which references to each other lead to the copies. Returns the copies of `parts`.
std::vector<Part> duplicate_parts(EffectDesc& effect, std::span<const Part> parts);

void rename_part(EffectDesc& effect, Part part, const std::string& name);
void move_part(EffectDesc& effect, Part part, size_t to);

// Also switches off whatever referred to them. They are of one kind, and in the order of their list.
void remove_parts(EffectDesc& effect, std::span<const Part> parts);

// A whole preset that holds the branches and all that they refer to. Texture paths start in `folder`.
std::string copy_parts(const EffectDesc& effect, std::span<const Part> parts, const std::filesystem::path& folder);

// Adds a preset's parts, sharing those that the effect already has, and returns the first. Throws
// std::runtime_error for text that is not a preset with parts.
Part paste_parts(EffectDesc& effect, std::string_view json, const std::filesystem::path& folder);

} // namespace hibana
