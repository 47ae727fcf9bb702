// What must hold between the settings of a field or a wave, beyond each one's own limits.
#pragma once

#include "core/desc/field_desc.hpp"

#include <span>

namespace hibana {

inline constexpr double min_stretch = 0.01; // either side of 0

struct Conflict {
    enum class Kind : uint8_t { settings, cycle, too_large };

    std::string key;     // the setting to change, such as "cells" or "warp.frequency"
    std::string message; // what is wrong, and the remedy
    Kind kind = Kind::settings;
};

// The list holds the others of its kind, which a field may name.
std::vector<Conflict> conflicts(const FieldDesc& field, std::span<const FieldDesc> fields = {});
std::vector<Conflict> conflicts(const WaveDesc& wave, std::span<const WaveDesc> waves = {});

// Whether it is made from other fields, by layers or by warp.
bool is_composite(const FieldDesc& field);

// The fields that shape this one, at any depth, each once. Muted layers do not count.
std::vector<const FieldDesc*> sources_of(const FieldDesc& field, std::span<const FieldDesc> fields);

// Whether opposite edges of its picture match, given that no field has a conflict.
bool tiles(const FieldDesc& field, std::span<const FieldDesc> fields);

// Whether `field` is the one called `name`, or would use it with all its layers switched on.
bool leads_to(const FieldDesc& field, std::string_view name, std::span<const FieldDesc> fields);

// Of the value, and of the curl, at one point: in steps of a plain particle.
double sample_cost(const FieldDesc& field, std::span<const FieldDesc> fields);
double curl_cost(const FieldDesc& field, std::span<const FieldDesc> fields);

// The period nearest to the field's own that fits a whole number of times into so many seconds.
float period_within(const FieldDesc& field, double seconds);

// The nearest valid description that repeats exactly every `period` seconds.
FieldDesc repeating(FieldDesc field, double period);
WaveDesc repeating(WaveDesc wave, double period);

} // namespace hibana
