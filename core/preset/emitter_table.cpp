#include "core/preset/emitter_rows.hpp"

namespace hibana {
namespace {

constexpr std::string_view spaces[] = {"world", "local"};
constexpr std::string_view aims[] = {"direction", "outward"};
constexpr std::string_view size_units[] = {"world", "pixels"};

constexpr double seconds_limit = 1e6;

constexpr auto timed = [](const E& d) { return d.duration > 0; };
constexpr auto launched = [](const E& d) { return d.speed != Range(0); };

} // namespace

// clang-format off
template <> const Table& table_of<EmitterDesc>() {
    static const Table table = make_item_table<E>("emitter", concatenate({
        row<&E::name>("name", "Name", "What sub-emitters and games call this emitter.").holds(TextRole::name).always(),
        row<&E::enabled>("enabled", "Enabled", "A disabled emitter gives birth to nothing."),

        row<&E::rate>("rate", "Rate", "Steady births.").heading("Emission").in("/s").within(0, 1e7).usually(0, 2000).log(),
        row<&E::rate_per_distance>("rate_per_distance", "Rate by distance", "Births for each unit that the effect travels.")
            .in("/unit").within(0, 1e5).usually(0, 200).log(),
        row<&E::bursts>("bursts", "Bursts", "Many births at one moment.").at_most(64),
        row<&E::capacity>("capacity", "Capacity", "The most particles alive at once. Further births are dropped.")
            .within(1, 12e6).usually(1, 100000).log().always(),
        row<&E::lifetime>("lifetime", "Lifetime", "How long a particle lives. One that draws 0 or less is never born.")
            .in("s").within(-seconds_limit, seconds_limit).usually(0, 10).always(),
        row<&E::seed>("seed", "Seed", "Changes this emitter's random numbers alone.").seeds(),

        row<&E::delay>("delay", "Delay", "The wait before emission starts.")
            .heading("Timing").in("s").within(0, seconds_limit).usually(0, 5),
        row<&E::duration>("duration", "Duration", "How long emission lasts. 0 is for ever.")
            .in("s").within(0, seconds_limit).usually(0, 10),
        row<&E::loop>("loop", "Loop", "Start again after the duration and the pause.").when(timed),
        row<&E::pause>("pause", "Pause", "The rest between loops.").in("s").within(0, seconds_limit).usually(0, 5)
            .when([](const E& d) { return d.duration > 0 && d.loop; }),
        row<&E::prewarm>("prewarm", "Prewarm", "Start as if this much had been played already.")
            .in("s").within(0, 600).usually(0, 10),

        row<&E::position>("position", "Position", "Where the emitter sits in the effect.")
            .heading("Place").in("units").spatial(-5, 5),
        row<&E::space>("space", "Space", "When the effect moves, particles stay behind (world) or come along (local).")
            .one_of(spaces),
        row<&E::shape>("shape", "Shape", "The region in which particles are born."),
        row<&E::mask>("mask", "Mask", "Lets particles be born only where a field is high."),

        row<&E::speed>("speed", "Speed", "How fast particles leave.").heading("Launch").in("units/s")
            .within(-world_limit, world_limit).usually(0, 10),
        row<&E::aim>("aim", "Aim", "Along one direction, or outward from the shape's centre.").one_of(aims).when(launched),
        row<&E::direction>("direction", "Direction", "The way particles leave. Its length does not matter.").spatial(-1, 1)
            .when([](const E& d) { return d.speed != Range(0) && d.aim == Aim::direction; }),
        row<&E::spread>("spread", "Spread", "How far a particle may stray from its aim. 180 is every way.")
            .in("°").within(0, 180).when(launched),
        row<&E::velocity>("velocity", "Extra velocity", "Added to every launch.").in("units/s").spatial(-10, 10),
        row<&E::velocity_spread>("velocity_spread", "Extra spread", "A random velocity, up to this much either way on each axis.")
            .in("units/s").spatial(0, 10),
        row<&E::inherit_velocity>("inherit_velocity", "Inherit velocity", "The share of the effect's own motion that particles keep.")
            .in("×").within(-10, 10).usually(0, 1).when([](const E& d) { return d.space == Space::world; }),
        row<&E::keep_reach>("keep_reach", "Keep reach", "Short-lived particles hurry, and so cover the same path as the longest-lived.")
            .when([](const E& d) { return d.lifetime.varies(); }),
        row<&E::speed_over_life>("speed_over_life", "Speed over life", "Scales the launch velocity, and not what forces add.")
            .in("×").within(-100, 100).usually(0, 1),

        row<&E::gravity>("gravity", "Gravity", "A steady acceleration.").heading("Forces").in("units/s²").spatial(-10, 10),
        row<&E::drag>("drag", "Drag", "Slows particles: at 1 they lose 63% of their speed in a second.")
            .in("/s").within(0, 100).usually(0, 10),
        row<&E::wind>("wind", "Wind", "Moving air, which carries particles along on top of their own motion.")
            .in("units/s").spatial(-5, 5),
        row<&E::turbulence>("turbulence", "Turbulence", "Swirling air, from the curl of a noise field."),
        row<&E::radial_acceleration>("radial_acceleration", "Radial", "Pushes away from where the emitter was at birth.")
            .in("units/s²").spatial(-10, 10),
        row<&E::tangential_acceleration>("tangential_acceleration", "Tangential", "Pushes anticlockwise round the axis.")
            .in("units/s²").spatial(-10, 10),
        row<&E::orbit>("orbit", "Orbit", "Circles each particle round the path that it would otherwise take."),
        row<&E::axis>("axis", "Axis", "What tangential acceleration and orbits turn about.").spatial(-1, 1)
            .when([](const E& d, const EffectDesc& effect) {
                return effect.mode == EffectMode::spatial &&
                       (d.tangential_acceleration != Range(0) || d.orbit.radius != Range(0) || d.orbit.radius_end);
            }),
        row<&E::forces>("forces", "Attractors and vortices", "Forces that have a place.").at_most(most_forces),

        row<&E::colliders>("colliders", "Colliders", "Planes and spheres that particles hit.")
            .heading("Collisions and children").at_most(most_colliders),
        row<&E::sub_emitters>("sub_emitters", "Sub-emitters", "Births in other emitters, caused by these particles.").at_most(8),

        row<&E::size>("size", "Size", "A sprite's full width at birth.").heading("Size")
            .within(-world_limit, world_limit).usually(0, 4).always(),
        row<&E::size_end>("size_end", "End size", "The width at death, reached steadily. Unset keeps the size.")
            .within(-world_limit, world_limit).usually(0, 4).when(drawn),
        row<&E::size_end_linked>("size_end_linked", "Link sizes", "Particles that start large also end large.")
            .when([](const E& d) { return d.size.varies() && d.size_end && d.size_end->varies(); }),
        row<&E::size_over_life>("size_over_life", "Size over life", "Multiplies the size.")
            .in("×").within(0, 1000).usually(0, 1).when(drawn),
        row<&E::size_unit>("size_unit", "Size unit", "World sizes shrink with distance; pixel sizes do not.")
            .one_of(size_units).when(drawn),

        row<&E::color>("color", "Colour", "The colour at birth: one, or a random blend of two.").heading("Colour").colors(),
        row<&E::color_end>("color_end", "End colour", "The colour at death, reached steadily. Unset keeps the colour.").colors(),
        row<&E::color_per_channel>("color_per_channel", "Vary each channel", "Draw red, green, blue and alpha separately.")
            .when([](const E& d) { return d.color.varies() || (d.color_end && d.color_end->varies()); }),
        row<&E::color_clamped>("color_clamped", "Clamp colours", "Limit the drawn start and end colours to 0 to 1 before blending them.")
            .when([](const E& d) { return d.color_end && (d.color.varies() || d.color_end->varies()); }),
        row<&E::color_over_life>("color_over_life", "Colour over life", "Multiplies the colour and the alpha.").colors(),
        row<&E::brightness>("brightness", "Brightness", "Multiplies the colour, and may take it past white.")
            .in("×").within(0, 1000).usually(0, 8).when(drawn),
        row<&E::brightness_over_life>("brightness_over_life", "Brightness over life", "Multiplies the brightness.")
            .in("×").within(0, 1000).usually(0, 1).when(drawn),

        row<&E::rotation>("rotation", "Rotation", "The angle at birth, anticlockwise.")
            .heading("Rotation").in("°").within(-1e5, 1e5).usually(0, 360).when(turnable),
        row<&E::rotation_end>("rotation_end", "End rotation", "The angle at death, reached steadily. Unset keeps the angle.")
            .in("°").within(-1e5, 1e5).usually(0, 360).when(turnable),
        row<&E::spin>("spin", "Spin", "Steady turning.").in("°/s").within(-1e5, 1e5).usually(-360, 360).when(turnable),
        row<&E::rotate_to_launch>("rotate_to_launch", "Turn to launch", "Add the launch direction's angle in the xy plane.")
            .when(turnable),

        row<&E::modulation>("modulation", "Waves", "Waves that vary this emitter over time.").heading("Control").at_most(8),
        row<&E::bindings>("bindings", "Parameters", "What a game's parameters change in this emitter.").at_most(8),
    }, drawing_rows()));
    return table;
}
// clang-format on

} // namespace hibana
