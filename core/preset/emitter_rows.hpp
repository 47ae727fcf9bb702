// What the files of the emitter's table share.
#pragma once

#include "core/preset/table_builder.hpp"

namespace hibana {

using E = EmitterDesc;

inline constexpr auto has_field = [](const auto& d) { return !d.field.empty(); };
inline constexpr auto drawn = [](const E& d) { return d.draw != DrawAs::none || d.trail.duration > 0; };
inline constexpr auto turnable = [](const E& d) {
    if (d.draw == DrawAs::ribbon || d.draw == DrawAs::none) return d.needs_axes();
    return d.actual_facing() != Facing::velocity;
};

HIBANA_DECLARE_TABLE(BeamDesc)

Rows drawing_rows();

} // namespace hibana
