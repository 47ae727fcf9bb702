#pragma once

#include "core/preset/preset.hpp"

#include <stdexcept>

namespace hibana::testing {

// Small, and with a reference of every kind.
inline constexpr std::string_view sample_preset = R"({
  "format": "hibana", "version": 1, "name": "Sample",
  "parameters": [{"name": "heat"}],
  "fields": [{"name": "swirl", "octaves": 3}],
  "waves": [{"name": "flicker"}],
  "emitters": [
    {"name": "flame", "rate": 200, "lifetime": [0.8, 1.2], "speed": [1, 2], "spread": 20, "size": 0.4,
     "color": "#ff8030", "blend": "additive", "size_over_life": [[0, 0.5], [0.5, 1], [1, 0.2]],
     "turbulence": {"field": "swirl", "strength": 0.5}, "modulation": [{"wave": "flicker", "target": "size"}],
     "bindings": [{"parameter": "heat"}], "sub_emitters": [{"emitter": "puff", "chance": 0.1}]},
    {"name": "puff", "bursts": [{"time": 1, "count": 5}], "size": 0.2, "speed": 0.5, "texture": "field:swirl"}
  ]
})";

inline EffectDesc sample_effect() {
    const Preset preset = read_preset(sample_preset);
    if (!preset.ok()) throw std::logic_error(describe(preset.problems, "sample"));
    return preset.desc;
}

} // namespace hibana::testing
