#include "core/desc/hierarchy.hpp"
#include "core/preset/emitter_rows.hpp"

#include <algorithm>

namespace hibana {
namespace {

constexpr std::string_view starts[] = {"play", "stop"};
constexpr std::string_view spaces[] = {"world", "local"};
constexpr std::string_view aims[] = {"direction", "outward"};
constexpr std::string_view size_units[] = {"world", "pixels"};

constexpr double seconds_limit = 1e6;

constexpr auto timed = [](const E& d) { return d.duration > 0; };
constexpr auto launched = [](const E& d) { return d.speed != Range(0); };

bool has_parent_emitter(const E& emitter, const EffectDesc& effect) {
    const E* next = &emitter;
    for (int depth = 0; depth < max_hierarchy_depth && !next->parent.empty(); ++depth) {
        const int parent = index_of(effect.emitters, next->parent);
        if (parent < 0) break;
        next = &effect.emitters[static_cast<size_t>(parent)];
        if (!next->is_group()) return true;
    }
    return false;
}

constexpr auto under_emitter = [](const E& d, const EffectDesc& effect) { return has_parent_emitter(d, effect); };
constexpr auto on_its_own = [](const E& d, const EffectDesc& effect) { return !has_parent_emitter(d, effect); };

// A group has no particles, so few rows concern it.
Rows hide_from_groups(Rows rows) {
    constexpr std::string_view kept[] = {"name",      "enabled",   "scenery",   "parent",     "group",
                                         "preset",    "delay",     "start_on",  "stop_fade",  "position",
                                         "transform", "hue_shift", "animation", "modulation", "bindings"};
    for (Param& param : rows.params)
        if (std::find(std::begin(kept), std::end(kept), param.key) == std::end(kept))
            param.hidden = [](const void* owner) { return static_cast<const E*>(owner)->is_group(); };
    return rows;
}

} // namespace

// clang-format off
template <> const Table& table_of<EmitterDesc>() {
    static const Table table = make_item_table<E>("emitter", hide_from_groups(concatenate({
        row<&E::name>("name", "Name", "What sub-emitters and games call this emitter.").holds(TextRole::name).always(),
        row<&E::enabled>("enabled", "Enabled", "A disabled emitter gives birth to nothing, and nor do its children."),
        row<&E::scenery>("scenery", "Scenery", "Only previews show it and its children. A game never loads them."),
        row<&E::parent>("parent", "Parent", "A group to move with, or an emitter whose particles each run this one.")
            .holds(TextRole::emitter).optional(),
        row<&E::group>("group", "Group", "Has no particles: only a transform and a start time that its children share.")
            .when([](const E& d) { return d.group; }),
        row<&E::preset>("preset", "Preset", "Another preset to play here, as a group. A path relative to this one.")
            .holds(TextRole::preset).optional().when([](const E& d) { return d.is_group(); }),
        row<&E::inherit>("inherit", "Inherit", "What each particle takes from its parent: never, at birth only, or always.").when(under_emitter),

        row<&E::rate>("rate", "Rate", "Steady births.").heading("Emission").in("/s").within(0, 1e7).usually(0, 2000).log().newborn(),
        row<&E::rate_per_distance>("rate_per_distance", "Rate by distance", "Births for each unit that the effect travels.")
            .in("/unit").within(0, 1e5).usually(0, 200).log().newborn(),
        row<&E::bursts>("bursts", "Bursts", "Many births at one moment.").at_most(64),
        row<&E::capacity>("capacity", "Capacity", "The most particles alive at once. Further births are dropped.")
            .within(1, 12e6).usually(1, 100000).log().always(),
        row<&E::lifetime>("lifetime", "Lifetime", "How long a particle lives. One that draws 0 or less is never born.")
            .in("s").within(-seconds_limit, seconds_limit).usually(0, 10).always().newborn(),
        row<&E::hold>("hold", "Hold", "How long a particle stays after its lifetime. Eases and curves keep their last values meanwhile.")
            .in("s").within(0, seconds_limit).usually(0, 10),
        row<&E::lod_distance>("lod_distance", "LOD distance", "With distance LOD, gives no births from farther away. 0 is no limit.")
            .in("units").spatial(0, 200),
        row<&E::seed>("seed", "Seed", "Changes this emitter's random numbers alone.").seeds(),

        row<&E::delay>("delay", "Delay", "The wait before emission starts.")
            .heading("Timing").in("s").within(0, seconds_limit).usually(0, 5),
        row<&E::duration>("duration", "Duration", "How long emission lasts. 0 is for ever.")
            .in("s").within(0, seconds_limit).usually(0, 10),
        row<&E::loop>("loop", "Loop", "Start again after the duration and the pause.").when(timed),
        row<&E::pause>("pause", "Pause", "The rest between loops.").in("s").within(0, seconds_limit).usually(0, 5)
            .when([](const E& d) { return d.duration > 0 && d.loop; }),
        row<&E::prewarm>("prewarm", "Prewarm", "Start as if this much had been played already.")
            .in("s").within(0, 600).usually(0, 10).when(on_its_own),
        row<&E::start_on>("start_on", "Start on", "Start when the effect does (play), or when it is stopped, as its ending (stop).")
            .one_of(starts).when(on_its_own),
        row<&E::stop_fade>("stop_fade", "Fade on stop", "Once the effect is stopped, particles fade away within this time. 0 lets them live on.")
            .in("s").within(0, 3600).usually(0, 3),

        row<&E::position>("position", "Position", "Where the emitter sits in its parent. Living particles follow if they are local.")
            .heading("Place").in("units").spatial(-5, 5).newborn(),
        row<&E::transform>("transform", "Transform", "Turns and stretches it about its position."),
        row<&E::space>("space", "Space", "When the effect moves, particles stay behind (world) or come along (local).")
            .one_of(spaces),
        row<&E::shape>("shape", "Shape", "The region in which particles are born."),
        row<&E::beam>("beam", "Beam", "Stretches the line between two points, and leaves sizes alone. Local particles follow them.")
            .when([](const E& d) { return d.shape.type == ShapeType::line || !d.beam.to.empty(); }),
        row<&E::mask>("mask", "Mask", "Lets particles be born only where a field is high."),

        row<&E::speed>("speed", "Speed", "How fast particles leave.").heading("Launch").in("units/s")
            .within(-world_limit, world_limit).usually(0, 10).newborn(),
        row<&E::aim>("aim", "Aim", "Along one direction, or outward from the shape's centre.").one_of(aims).when(launched),
        row<&E::direction>("direction", "Direction", "The way particles leave. Its length does not matter.").spatial(-1, 1)
            .when([](const E& d) { return d.speed != Range(0) && d.aim == Aim::direction; }).newborn(),
        row<&E::spread>("spread", "Spread", "How far a particle may stray from its aim. 180 is every way.")
            .in("°").within(0, 180).when(launched).newborn(),
        row<&E::velocity>("velocity", "Extra velocity", "Added to every launch.").in("units/s").spatial(-10, 10).newborn(),
        row<&E::velocity_spread>("velocity_spread", "Extra spread", "A random velocity, up to this much either way on each axis.")
            .in("units/s").spatial(0, 10).newborn(),
        row<&E::inherit_velocity>("inherit_velocity", "Inherit velocity", "The share of the effect's own motion that particles keep.")
            .in("×").within(-10, 10).usually(0, 1).when([](const E& d) { return d.space == Space::world; }).newborn(),
        row<&E::keep_reach>("keep_reach", "Keep reach", "Short-lived particles hurry, and so cover the same path as the longest-lived.")
            .when([](const E& d) { return d.lifetime.varies(); }),
        row<&E::speed_over_life>("speed_over_life", "Speed over life", "Scales the launch velocity, and not what forces add.")
            .in("×").within(-100, 100).usually(0, 1),

        row<&E::gravity>("gravity", "Gravity", "A steady acceleration.").heading("Forces").in("units/s²").spatial(-10, 10).living(),
        row<&E::drag>("drag", "Drag", "Slows particles: at 1 they lose 63% of their speed in a second.")
            .in("/s").within(0, 100).usually(0, 10).living(),
        row<&E::wind>("wind", "Wind", "Moving air, which carries particles along on top of their own motion.")
            .in("units/s").spatial(-5, 5).living(),
        row<&E::world_forces>("world_forces", "Game's forces", "How strongly the wind and forces of a game's scene act, on particles that move at all.")
            .in("×").within(0, 100).usually(0, 2).when([](const E& d) { return d.space == Space::world; }),
        row<&E::turbulence>("turbulence", "Turbulence", "Swirling air, from the curl of a noise field."),
        row<&E::radial_acceleration>("radial_acceleration", "Radial", "Pushes away from where the emitter was at birth.")
            .in("units/s²").spatial(-10, 10).living(),
        row<&E::tangential_acceleration>("tangential_acceleration", "Tangential", "Pushes anticlockwise round the axis.")
            .in("units/s²").spatial(-10, 10).living(),
        row<&E::orbit>("orbit", "Orbit", "Circles each particle round the path that it would otherwise take."),
        row<&E::axis>("axis", "Axis", "What tangential acceleration and orbits turn about.").spatial(-1, 1)
            .when([](const E& d, const EffectDesc& effect) {
                return effect.mode == EffectMode::spatial &&
                       (d.tangential_acceleration != Range(0) || d.orbit.radius != Range(0) || d.orbit.radius_end);
            }).living(),
        row<&E::forces>("forces", "Attractors and vortices", "Forces that have a place.").at_most(most_forces),

        row<&E::colliders>("colliders", "Colliders", "Planes, spheres and the game's world, for particles to hit.")
            .heading("Collisions and children").at_most(most_colliders),
        row<&E::sub_emitters>("sub_emitters", "Sub-emitters", "Births in other emitters, caused by these particles.").at_most(8),

        row<&E::offset>("offset", "Offset", "Moves each particle over its life, on top of its simulated motion.").heading("Motion"),
        row<&E::path>("path", "Path", "Leads each particle through points over its life."),
        row<&E::target>("target", "Target", "Flies each particle to a named point."),

        row<&E::size>("size", "Size", "A sprite's full width at birth.").heading("Size")
            .within(-world_limit, world_limit).usually(0, 4).always().living(),
        row<&E::size_end>("size_end", "End size", "The width at death, reached steadily. Unset keeps the size.")
            .within(-world_limit, world_limit).usually(0, 4).when(drawn).living(),
        row<&E::size_end_linked>("size_end_linked", "Link sizes", "Particles that start large also end large.")
            .when([](const E& d) { return d.size.varies() && d.size_end && d.size_end->varies(); }),
        row<&E::size_over_life>("size_over_life", "Size over life", "Multiplies the size.")
            .in("×").within(0, 1000).usually(0, 1).when(drawn),
        row<&E::scale>("scale", "Scale", "Stretches each particle over its life, and its children with it."),
        row<&E::size_unit>("size_unit", "Size unit", "World sizes shrink with distance; pixel sizes do not.")
            .one_of(size_units).when(drawn),

        row<&E::color>("color", "Colour", "The colour at birth: one, or a random blend of two.").heading("Colour").colors().living(),
        row<&E::color_end>("color_end", "End colour", "The colour at death. Unset keeps the colour.").colors().living(),
        row<&E::color_ease>("color_ease", "Colour ease", "How it goes from the colour to the end colour.")
            .when([](const E& d) { return d.color_end.has_value(); }),
        row<&E::color_per_channel>("color_per_channel", "Vary each channel", "Draw red, green, blue and alpha separately.")
            .when([](const E& d) { return d.color.varies() || (d.color_end && d.color_end->varies()); }),
        row<&E::color_clamped>("color_clamped", "Clamp colours", "Limit the drawn start and end colours to 0 to 1 before blending them.")
            .when([](const E& d) { return d.color_end && (d.color.varies() || d.color_end->varies()); }),
        row<&E::color_over_life>("color_over_life", "Colour over life", "Multiplies the colour and the alpha.").colors(),
        row<&E::brightness>("brightness", "Brightness", "Multiplies the colour, and may take it past white.")
            .in("×").within(0, 1000).usually(0, 8).when(drawn).living(),
        row<&E::brightness_over_life>("brightness_over_life", "Brightness over life", "Multiplies the brightness.")
            .in("×").within(0, 1000).usually(0, 1).when(drawn),
        row<&E::opacity>("opacity", "Opacity", "Multiplies the alpha.").in("×").within(0, 1).living(),
        row<&E::fade_in>("fade_in", "Fade in", "The time that a particle takes to appear.").in("s").within(0, seconds_limit).usually(0, 2).living(),
        row<&E::fade_in_ease>("fade_in_ease", "Fade-in ease", "How much has appeared, over that time.")
            .when([](const E& d) { return d.fade_in > 0; }),
        row<&E::fade_out>("fade_out", "Fade out", "The time that it takes to vanish before it dies.")
            .in("s").within(0, seconds_limit).usually(0, 2).living(),
        row<&E::fade_out_ease>("fade_out_ease", "Fade-out ease", "How much has vanished, over that time.")
            .when([](const E& d) { return d.fade_out > 0; }),
        row<&E::hue_shift>("hue_shift", "Hue shift", "Turns the colours, and the texture's too. A group's adds to its children's.")
            .in("°").within(-1e5, 1e5).usually(-180, 180).living(),

        row<&E::rotation>("rotation", "Rotation", "The angle at birth, anticlockwise.")
            .heading("Rotation").in("°").within(-1e5, 1e5).usually(0, 360).when(turnable).living(),
        row<&E::rotation_end>("rotation_end", "End rotation", "The angle at death, reached steadily. Unset keeps the angle.")
            .in("°").within(-1e5, 1e5).usually(0, 360).when(turnable).living(),
        row<&E::spin>("spin", "Spin", "Steady turning.").in("°/s").within(-1e5, 1e5).usually(-360, 360).when(turnable).living(),
        row<&E::rotate_to_launch>("rotate_to_launch", "Turn to launch", "Add the launch direction's angle in the xy plane.")
            .when(turnable),
        row<&E::orientation>("orientation", "Orientation", "Turns each particle in 3D over its life, and its children with it."),

        row<&E::animation>("animation", "Keyframes", "Settings that change over the emitter's schedule.").heading("Control").at_most(64),
        row<&E::modulation>("modulation", "Waves", "Waves that vary this emitter over time.").at_most(8),
        row<&E::bindings>("bindings", "Parameters", "What a game's parameters change in this emitter.").at_most(8),
    }, drawing_rows())));
    return table;
}
// clang-format on

} // namespace hibana
