// What the editor adds. A description's own defaults are neutral, and would show nothing.
#pragma once

#include "app/document/parts.hpp"

namespace hibana {

struct EmitterStarter {
    std::string_view name;
    std::string_view help;
    EmitterDesc (*make)();
};

std::span<const EmitterStarter> emitter_starters();

// An empty stage with a view that suits the starters.
EffectDesc new_effect();

// The power of ten by which the preview camera's view is larger than a few units; at least 1.
float world_scale(const EffectDesc& effect);

Part add_emitter(EffectDesc& effect, const EmitterStarter& starter);
Part add_group(EffectDesc& effect);
Part add_placed_preset(EffectDesc& effect, const std::string& path); // relative to the effect's own file
Part add_part(EffectDesc& effect, PartKind kind);

// Appends to a list inside one of the effect's parts, such as an emitter's bursts, an item that already does
// something. Parts that the item has to name are added too.
void add_item(EffectDesc& effect, const List& list);

// Adjusts what an edit has left in conflict, where the remedy is plain: whole cells for a tiling field,
// a slope for each knot, and no keys for a setting that has gone.
void fix_conflicts(EffectDesc& effect);

// After `draw` has been changed: gives the new kind a look that shows it, where the look is still a plain one.
void match_look_to_drawing(EmitterDesc& emitter);

// After the mode has been switched: gives a 2D effect an orthographic view from the front, and a 3D one perspective.
void match_camera_to_mode(EffectDesc& effect);

// Gives each knot its present slope, so that one can be changed.
void fix_slopes(WaveDesc& wave);

} // namespace hibana
