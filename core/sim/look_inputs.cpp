#include "core/sim/look_inputs.hpp"

#include "core/sim/surroundings.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

// Premultiplied colours fade only when they darken too.
Color with_opacity(const Color& color, float opacity, bool premultiplied) {
    const float light = premultiplied ? opacity : 1;
    return color * Color{light, light, light, opacity};
}

} // namespace

LookInputs::LookInputs(const InstanceState& instance, const Emitter& emitter, const Instant& instant,
                       const EmitterTime& time)
    : constants(instance, *emitter.program, time, parts),
      space(instance, *emitter.program, time, instant.instance_transform), particles{*emitter.program, *constants,
                                                                                     emitter.pool, emitter.key,
                                                                                     instant.now},
      settings{.since_tick = instant.since_tick,
               .scale = space.size_scale,
               .brightness_factor = constants->look.brightness,
               .stop_fade = instance.shared.stopped() ? emitter.program->stop_fade : 0,
               .rest_speed = emitter.program->rest_speed * space.scale,
               .at_rest = emitter.at_rest(),
               .to_world = space.to_world,
               .frame_to_world = space.frame_to_world} {
    const EmitterProgram& program = *emitter.program;
    find_uniform_forces(instance, program, *constants, space.scale, emitter.state.wind_factor, settings.gravity,
                        settings.wind);
    if (program.layout.impact)
        settings.colliders =
            EmitterSurroundings{instance, emitter, program, *constants, space}.place_colliders(colliders);
    if (program.has_parent()) {
        const Emitter& parent = instance.parent_of(emitter);
        settings.parents = {ParentPoses::Source::pool, parent.pool.from_column(parent.program->layout.pose)};
    }
    if (program.target >= 0) settings.target = point_in_world(instance, static_cast<uint32_t>(program.target));
    if (program.controlled()) {
        const Controls controls = controls_at(instance, program, instant.clock, true);
        settings.size_factor = controls[Control::size];
        settings.brightness_factor *= controls[Control::brightness];
        settings.tint = controls.tint;
        settings.tint.a *= controls[Control::alpha];
    }
    if (constants->look.opacity != 1)
        settings.tint = with_opacity(settings.tint, constants->look.opacity, program.options.premultiplied);
}

void LookInputs::add_drawing(const InstanceState& instance) {
    const InstanceSettings& own = instance.shared.settings;
    const EffectDesc& effect = instance.program->desc;
    const EmitterProgram::Options& options = particles.program.options;
    if (instance.shared.anchor != glm::vec3(0)) settings.anchor = instance.shared.anchor;
    if (options.size_in_pixels) settings.size_factor *= effect.scale * own.scale;
    if (const float turns = (effect.hue_shift + own.hue_shift + space.hue_shift) * (1.0f / 360); turns != 0)
        settings.hue_shift = turns - std::floor(turns);
    if (own.tint == Color{}) return;

    // Colours stop at 1, so the rest goes into the brightness and the hue is kept.
    const float peak = std::max({own.tint.r, own.tint.g, own.tint.b, 1.0f});
    settings.brightness_factor *= peak;
    const Color tint =
        with_opacity({own.tint.r / peak, own.tint.g / peak, own.tint.b / peak, 1}, own.tint.a, options.premultiplied);
    if (settings.hue_shift != 0) settings.last_tint = tint;
    else settings.tint = settings.tint * tint;
}

} // namespace hibana
