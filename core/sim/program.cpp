#include "core/sim/program.hpp"

#include "core/base/math.hpp"
#include "core/noise/noise_rules.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace hibana {
namespace {

DragStep<float> drag_over_tick(double drag) {
    constexpr double step = 1.0 / ticks_per_second;
    const double x = drag * step;
    const double second = x < 1e-3 ? 0.5 - x / 6 + x * x / 24 : (x - 1 + exponential(-x)) / (x * x);
    const double first = 1 - x * second;
    return {static_cast<float>(1 - x * first), static_cast<float>(first * step),
            static_cast<float>(second * step * step)};
}

template <class Desc, class Compiled>
const Compiled* find_compiled(const std::vector<Desc>& descs, const std::vector<Compiled>& compiled,
                              const std::string& name) {
    const int index = index_of(descs, name);
    return index < 0 ? nullptr : &compiled[static_cast<size_t>(index)];
}

bool inherits_color(const EffectDesc& effect, const EmitterDesc& child) {
    for (const EmitterDesc& parent : effect.emitters)
        for (const SubEmitterDesc& sub : parent.sub_emitters)
            if (sub.inherit_color && sub.emitter == child.name) return true;
    return false;
}

void link(EmitterProgram& emitter, const Program& program) {
    const EmitterDesc& desc = *emitter.desc;
    const EffectDesc& effect = program.desc;
    if (desc.turbulence.strength != 0)
        emitter.turbulence = find_compiled(effect.fields, program.fields, desc.turbulence.field);
    emitter.mask = find_compiled(effect.fields, program.fields, desc.mask.field);

    for (uint32_t i = 0; i < desc.sub_emitters.size(); ++i) {
        const SubEmitterDesc& sub = desc.sub_emitters[i];
        const int child = index_of(effect.emitters, sub.emitter);
        if (child < 0 || sub.count == 0) continue;
        emitter.children.push_back({&sub, static_cast<uint32_t>(child), Channel::sub_emitter_chance + i});
        emitter.triggers |= 1u << static_cast<int>(sub.on);
    }
    for (const ModulationDesc& modulation : desc.modulation)
        if (const NoiseWave* wave = find_compiled(effect.waves, program.waves, modulation.wave))
            emitter.modulation.push_back({wave, modulation.target, modulation.amount});
    for (const BindingDesc& binding : desc.bindings)
        if (const int index = index_of(effect.parameters, binding.parameter); index >= 0)
            emitter.bindings.push_back({static_cast<uint32_t>(index), binding.target,
                                        effect.parameters[static_cast<size_t>(index)].type == ParameterType::color});
    emitter.controlled = !emitter.modulation.empty() || !emitter.bindings.empty();
}

void prepare_motion(EmitterProgram& emitter) {
    const EmitterDesc& desc = *emitter.desc;
    const glm::vec3 kept(1, 1, emitter.flat ? 0 : 1);
    emitter.gravity = desc.gravity * kept;
    emitter.wind = desc.wind * kept;
    emitter.velocity = desc.velocity * kept;
    emitter.velocity_spread = desc.velocity_spread * kept;
    emitter.direction = unit_vector(desc.direction * kept);
    emitter.axis = emitter.flat ? glm::vec3(0, 0, 1) : unit_vector(desc.axis);
    emitter.orbit_axes[0] = unit_vector(glm::vec3(1, 0, 0) - emitter.axis * emitter.axis.x);
    emitter.orbit_axes[1] = glm::cross(emitter.axis, emitter.orbit_axes[0]);
    emitter.orbits = desc.orbit.radius != Range(0) || desc.orbit.radius_end;
    emitter.spread_cosine = static_cast<float>(sin_cos_turns(desc.spread / 360.0).cos);
    emitter.tick_drag = drag_over_tick(desc.drag.min);
    emitter.shape = Shape(desc, emitter.flat);
    emitter.speed_over_life = CurveRamp(desc.speed_over_life);
    emitter.turbulence_over_life = CurveRamp(desc.turbulence.over_life);
}

void prepare_look(EmitterProgram& emitter) {
    const EmitterDesc& desc = *emitter.desc;
    emitter.size_over_life = CurveRamp(desc.size_over_life);
    emitter.color_over_life = GradientRamp(desc.color_over_life);
    emitter.brightness_over_life = CurveRamp(desc.brightness_over_life);
    if (!desc.erosion.field.empty()) emitter.erosion_over_life = CurveRamp(desc.erosion.over_life, 0);
    const FlipbookDesc& book = desc.flipbook;
    emitter.frames = static_cast<uint32_t>(book.frames > 0 ? book.frames : book.columns * book.rows);
}

// Returns how many positions each particle must remember.
uint32_t prepare_trail(EmitterProgram& emitter, Flicks repeat) {
    const TrailDesc& trail = emitter.desc->trail;
    if (trail.duration == 0) return 0;
    const auto ticks = static_cast<uint32_t>(std::ceil(trail.duration * ticks_per_second));
    const auto points = static_cast<uint32_t>(trail.points);
    uint32_t interval = (ticks + points - 1) / points;
    // A repeating effect must remember the same moments in each period.
    constexpr uint32_t most_slots = 128;
    while ((repeat / flicks_per_tick) % interval != 0 && ticks / (interval - 1) < most_slots) --interval;
    emitter.trail_interval = interval;
    emitter.trail_width = CurveRamp(trail.width_along);
    emitter.trail_color = GradientRamp(trail.color_along);
    return (ticks + interval - 1) / interval + 1;
}

void lay_out(EmitterProgram& emitter, const Program& program) {
    const EmitterDesc& desc = *emitter.desc;
    Layout& layout = emitter.layout;
    const auto columns_if = [&](bool needed, uint32_t count) {
        return needed ? std::exchange(layout.columns, layout.columns + count) : 0;
    };
    layout.drift = columns_if(emitter.turbulence || emitter.orbits, 3);
    layout.origin = columns_if(desc.radial_acceleration != Range(0) || desc.tangential_acceleration != Range(0), 3);
    layout.launch = columns_if(!emitter.speed_over_life.steps.empty(), 3);
    layout.tint = columns_if(inherits_color(program.desc, desc), 1);
    layout.strand = columns_if(desc.draw == DrawAs::ribbon, 1);
    layout.heading = columns_if(desc.rotate_to_launch, 1);
    layout.impact = columns_if(!desc.colliders.empty(), 1);
    layout.trail_slots = prepare_trail(emitter, program.repeat);
    layout.trail = columns_if(layout.trail_slots > 0, 3 * layout.trail_slots);
    emitter.plain_motion = !layout.origin && !layout.launch && !layout.impact && desc.forces.empty() &&
                           !desc.drag.varies() && !desc.keep_reach;
}

EmitterProgram compile(const EmitterDesc& desc, const Program& program) {
    EmitterProgram emitter;
    emitter.desc = &desc;
    emitter.flat = program.desc.mode == EffectMode::flat;
    emitter.local = desc.space == Space::local;
    emitter.capacity = desc.enabled ? static_cast<uint32_t>(desc.capacity) : 0;
    // By name, so that adding, removing or reordering emitters leaves the others as they were.
    emitter.key = static_cast<uint32_t>(Hasher().number(program.desc.seed).number(desc.seed).text(desc.name).value());
    emitter.schedule = Schedule(desc, program.lead, program.repeat);
    link(emitter, program);
    prepare_motion(emitter);
    prepare_look(emitter);
    lay_out(emitter, program);
    return emitter;
}

void order_after_children(const std::vector<EmitterProgram>& emitters, uint32_t index, std::vector<uint32_t>& order) {
    if (std::find(order.begin(), order.end(), index) != order.end()) return;
    for (const EmitterProgram::Child& child : emitters[index].children)
        order_after_children(emitters, child.emitter, order);
    order.push_back(index);
}

} // namespace

Program::Program(EffectDesc description, SimdTarget simd, const Host& services)
    : desc(std::move(description)), target(simd), host(services) {
    if (desc.repeat > 0)
        repeat =
            std::max<Flicks>((preset_time(desc.repeat) + flicks_per_tick / 2) / flicks_per_tick, 1) * flicks_per_tick;
    for (const EmitterDesc& emitter : desc.emitters)
        if (emitter.enabled) lead = std::max(lead, preset_time(emitter.prewarm));

    fields.reserve(desc.fields.size());
    for (const FieldDesc& field : desc.fields)
        fields.emplace_back(repeat > 0 ? repeating(field, in_seconds(repeat)) : field, target);
    for (const WaveDesc& wave : desc.waves) waves.emplace_back(repeat > 0 ? repeating(wave, in_seconds(repeat)) : wave);
    emitters.reserve(desc.emitters.size());
    for (const EmitterDesc& emitter : desc.emitters) emitters.push_back(compile(emitter, *this));

    for (auto index = static_cast<uint32_t>(emitters.size()); index-- > 0;)
        order_after_children(emitters, index, step_order);
    std::reverse(step_order.begin(), step_order.end());
}

uint64_t Program::pool_bytes() const {
    uint64_t bytes = 0;
    for (const EmitterProgram& emitter : emitters) bytes += emitter.pool_bytes();
    return bytes;
}

} // namespace hibana
