// The settings that keyframes, waves and parameters can drive, found through the tables.
#pragma once

#include "core/base/hash.hpp"
#include "core/preset/table.hpp"

namespace hibana {

// Empty unless `target` is the path of such a setting, or of one axis of it ("position.y").
std::optional<Setting> find_setting(const EmitterDesc& emitter, std::string_view target);

// The path of each, in the tables' order.
std::vector<std::string> setting_paths(const EmitterDesc& emitter);

// Of every value inside.
void hash_value(Hasher& hasher, const Value& value);

} // namespace hibana
