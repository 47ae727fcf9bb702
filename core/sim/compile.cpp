#include "core/sim/compile.hpp"

#include "core/desc/hierarchy.hpp"
#include "core/platform/assert.hpp"
#include "core/sim/spaces.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hibana {
namespace {

template <class Desc, class Compiled>
const Compiled* find_compiled(const std::vector<Desc>& descs, const std::vector<Compiled>& compiled,
                              const std::string& name) {
    const int index = index_of(descs, name);
    return index < 0 ? nullptr : &compiled[static_cast<size_t>(index)];
}

// Whether a driver changes any number inside this member of the emitter's description.
template <class Member>
bool is_driven(const EmitterProgram& emitter, const Member& member) {
    return std::any_of(emitter.drivers.begin(), emitter.drivers.end(), [&](const Driver& driver) {
        return reinterpret_cast<uintptr_t>(driver.setting.address) - reinterpret_cast<uintptr_t>(&member) <
               sizeof member;
    });
}

template <class Member>
bool can_differ(const EmitterProgram& emitter, const Member& member, const std::type_identity_t<Member>& neutral) {
    return member != neutral || is_driven(emitter, member);
}

void add_drivers(EmitterProgram& emitter, const Program& program, const TableFacts& facts) {
    const EmitterDesc& desc = *emitter.desc;
    const auto add = [&](Driver driver, std::string_view target, bool multiplies) {
        if (multiplies) driver.control = find_control(target);
        if (driver.control) return emitter.controls.push_back(driver);
        const std::optional<Setting> setting = facts.find_setting(desc, target);
        HIBANA_ASSERT(setting);
        driver.setting = *setting;
        driver.location = locate_constant(desc, setting->address);
        emitter.driven |= driver.location.part;
        if (driver.keys) emitter.keyed |= driver.location.part;
        emitter.drivers.push_back(driver);
    };
    for (const AnimationDesc& animation : desc.animation)
        if (!animation.keys.empty()) add({.keys = &animation}, animation.target, false);
    for (const ModulationDesc& modulation : desc.modulation)
        if (const NoiseWave* wave = find_compiled(program.desc.waves, program.waves, modulation.wave))
            add({.wave = wave, .amount = modulation.amount}, modulation.target, true);
    for (const BindingDesc& binding : desc.bindings) {
        const int index = index_of(program.desc.parameters, binding.parameter);
        if (index < 0) continue;
        const auto parameter = static_cast<uint32_t>(index);
        const ParameterType type = program.desc.parameters[parameter].type;
        if (type == ParameterType::color) emitter.tints.push_back(parameter);
        else add({.parameter = parameter}, binding.target, type == ParameterType::number);
    }
}

void prepare_motion(EmitterProgram& emitter, const Program& program) {
    const EmitterDesc& desc = *emitter.desc;
    if (can_differ(emitter, desc.turbulence.strength, 0))
        emitter.turbulence = find_compiled(program.desc.fields, program.fields, desc.turbulence.field);
    emitter.mask = find_compiled(program.desc.fields, program.fields, desc.mask.field);
    emitter.orbits = can_differ(emitter, desc.orbit.radius, 0) || desc.orbit.radius_end;
    emitter.emits_by_distance = can_differ(emitter, desc.rate_per_distance, 0);
    emitter.speed_over_life = CurveRamp(desc.speed_over_life);
    emitter.turbulence_over_life = CurveRamp(desc.turbulence.over_life);
    emitter.longest_life = desc.lifetime.max;
    emitter.hold = desc.hold * ticks_per_second;
    emitter.rest_speed = 1e-4f * std::max({1.0f, std::abs(desc.speed.min), std::abs(desc.speed.max)});
}

void prepare_look(EmitterProgram& emitter) {
    const EmitterDesc& desc = *emitter.desc;
    emitter.size_over_life = CurveRamp(desc.size_over_life);
    emitter.color_over_life = GradientRamp(desc.color_over_life);
    const auto ramp = [](const Ease& ease) { return ease == Ease{} ? CurveRamp() : ease.ramp(); };
    emitter.color_ease = ramp(desc.color_ease);
    emitter.fade_in_ease = ramp(desc.fade_in_ease);
    emitter.fade_out_ease = ramp(desc.fade_out_ease);
    emitter.brightness_over_life = CurveRamp(desc.brightness_over_life);
    if (!desc.erosion.field.empty()) emitter.erosion_over_life = CurveRamp(desc.erosion.over_life, 0);
    emitter.frames = static_cast<uint32_t>(desc.flipbook.frame_count());
    emitter.uses_brightness = can_differ(emitter, desc.brightness, 1) || !emitter.brightness_over_life.is_one() ||
                              std::any_of(emitter.controls.begin(), emitter.controls.end(),
                                          [](const Driver& driver) { return driver.control == Control::brightness; });
    emitter.uses_rotation = can_differ(emitter, desc.rotation, 0) || desc.rotation_end ||
                            can_differ(emitter, desc.spin, 0) || desc.rotate_to_launch;
}

void prepare_pose(EmitterProgram& emitter, const EffectDesc& effect) {
    const EmitterDesc& desc = *emitter.desc;
    const auto tween = [&](const auto& described) {
        Tween made(described, is_driven(emitter, described));
        emitter.posed |= made.used;
        return made;
    };
    emitter.offset = {tween(desc.offset.x), tween(desc.offset.y), tween(desc.offset.z)};
    emitter.angles = {tween(desc.orientation.x), tween(desc.orientation.y), tween(desc.orientation.z)};
    emitter.scale = {tween(desc.scale.x), tween(desc.scale.y), tween(desc.scale.z)};
    emitter.axis_angle = tween(desc.orientation.angle);
    emitter.uniform_scale = tween(desc.scale.all);
    emitter.path = Path(desc.path);
    emitter.target = index_of(effect.parameters, desc.target.point);
    if (emitter.target >= 0) emitter.target_ease = desc.target.ease.ramp();
    emitter.beam_from = index_of(effect.parameters, desc.beam.from);
    emitter.beam_to = index_of(effect.parameters, desc.beam.to);
    if (emitter.beam_to >= 0) emitter.driven |= EmitterConstants::mount_part;
    emitter.posed |= emitter.path.used || emitter.target >= 0 || desc.orientation.align != Align::none ||
                     (desc.trail.duration > 0 && desc.trail.lock == StripLock::axis);
}

EmitterProgram::Options options_of(const EmitterDesc& desc) {
    return {.aims_outward = desc.aim == Aim::outward,
            .keep_reach = desc.keep_reach,
            .has_orbit_end = desc.orbit.radius_end.has_value(),
            .has_size_end = desc.size_end.has_value(),
            .size_end_linked = desc.size_end_linked,
            .size_in_pixels = desc.size_unit == SizeUnit::pixels,
            .has_color_end = desc.color_end.has_value(),
            .color_per_channel = desc.color_per_channel,
            .color_clamped = desc.color_clamped,
            .premultiplied = desc.blend == Blend::premultiplied,
            .has_rotation_end = desc.rotation_end.has_value(),
            .lies_flat = desc.draw == DrawAs::ground,
            .align = desc.orientation.align,
            .rotation_order = desc.orientation.order,
            .inherit = desc.inherit,
            .flipbook = desc.flipbook};
}

void compile_alone(EmitterProgram& emitter, const EmitterDesc& desc, const Program& program, const TableFacts& facts) {
    emitter.desc = &desc;
    emitter.flat = program.desc.mode == EffectMode::flat;
    emitter.local = desc.space == Space::local;
    // By name, so that adding, removing or reordering emitters leaves the others as they were.
    emitter.key = static_cast<uint32_t>(Hasher().number(program.desc.seed).number(desc.seed).text(desc.name).value());
    emitter.options = options_of(desc);
    emitter.constants = constants_of(desc, emitter.flat);
    emitter.mount = mount_of(desc);
    add_drivers(emitter, program, facts);
    prepare_motion(emitter, program);
    prepare_look(emitter);
    prepare_pose(emitter, program.desc);
}

Follow follow_for(const InheritDesc& inherit) {
    if (inherit.rotation == Inherit::always || inherit.scale == Inherit::always) return Follow::frame;
    return inherit.position == Inherit::always ? Follow::position : Follow::nothing;
}

bool kills_particles(const EmitterProgram& emitter) {
    const EmitterDesc& desc = *emitter.desc;
    return desc.stop_fade > 0 ||
           std::any_of(desc.colliders.begin(), desc.colliders.end(), [](const ColliderDesc& c) { return c.die; }) ||
           std::any_of(desc.forces.begin(), desc.forces.end(),
                       [&](const ForceDesc& force) { return can_differ(emitter, force.kill_radius, 0); });
}

// Takes from its ancestors all that does not change: groups, start time, and fading on a stop.
void place_in_hierarchy(Program& program, const Hierarchy& hierarchy, uint32_t index) {
    EmitterProgram& emitter = program.emitters[index];
    const EmitterDesc& desc = *emitter.desc;
    emitter.capacity = hierarchy.enabled(index) && !desc.is_group() ? static_cast<uint32_t>(desc.capacity) : 0;
    emitter.above = hierarchy.parent(index);
    emitter.parent = hierarchy.parent_emitter(index);

    Schedule::Start start{.delay = preset_time(desc.delay), .on_stop = desc.start_on == StartOn::stop};
    float stop_fade = desc.stop_fade;
    bool in_parent = true;
    std::vector<uint32_t> groups;
    for (const uint32_t above : hierarchy.ancestors(index)) {
        const EmitterProgram& ancestor = program.emitters[above];
        if (stop_fade == 0) stop_fade = ancestor.desc->stop_fade;
        start.on_stop |= ancestor.desc->start_on == StartOn::stop;
        emitter.ends_early |= emitter.has_parent() && desc.inherit.end && kills_particles(ancestor);
        if (ancestor.desc->is_group()) {
            groups.insert(groups.begin(), above);
            if (in_parent) start.delay += preset_time(ancestor.desc->delay);
        } else if (std::exchange(in_parent, false)) {
            emitter.inner_groups = std::exchange(groups, {});
        } else {
            for (const uint32_t group : std::exchange(groups, {}))
                emitter.hue_shift += program.emitters[group].mount.hue_shift;
        }
    }
    emitter.outer_groups = groups;
    // An ending is there to be seen after the stop.
    emitter.stop_fade = start.on_stop ? 0 : stop_fade * ticks_per_second;

    if (emitter.has_parent()) {
        start.on_stop = false;
        emitter.follow = follow_for(desc.inherit);
        emitter.posed = true;
    } else if (!start.on_stop) {
        start.prewarm = preset_time(desc.prewarm);
        start.repeat = program.repeat;
    }
    start.streams = can_differ(emitter, desc.rate, 0) || emitter.emits_by_distance;
    start.emits = emitter.capacity > 0;
    emitter.schedule = Schedule(desc, start);
}

void inherit_mounts(EmitterProgram& emitter, const Program& program) {
    constexpr uint32_t mount_part = EmitterConstants::mount_part;
    for (const std::vector<uint32_t>* groups : {&emitter.outer_groups, &emitter.inner_groups}) {
        for (const uint32_t index : *groups) {
            emitter.mounted = true;
            emitter.driven |= program.emitters[index].driven & mount_part;
            emitter.keyed |= program.emitters[index].keyed & mount_part;
        }
    }
    emitter.mounted |= (emitter.driven & mount_part) || emitter.desc->transform != TransformDesc{};
}

void link_causes(Program& program, const Hierarchy& hierarchy, uint32_t index) {
    EmitterProgram& emitter = program.emitters[index];
    if (emitter.has_parent() && emitter.capacity > 0) {
        EmitterProgram& parent = program.emitters[static_cast<size_t>(emitter.parent)];
        parent.children.push_back(index);
        parent.posed = true;
        const InheritDesc& inherit = emitter.options.inherit;
        parent.passes_on_looks |= inherit.size != Inherit::never || inherit.color != Inherit::never;
        emitter.causes.push_back(static_cast<uint32_t>(emitter.parent));
    }
    const std::vector<SubEmitterDesc>& subs = emitter.desc->sub_emitters;
    for (uint32_t i = 0; i < subs.size(); ++i) {
        const int other = hierarchy.find(subs[i].emitter);
        if (other < 0 || subs[i].count == 0) continue;
        emitter.sub_emitters.push_back({&subs[i], static_cast<uint32_t>(other), Channel::sub_emitter_chance + i});
        emitter.triggers |= 1u << static_cast<int>(subs[i].on);
        program.emitters[static_cast<size_t>(other)].causes.push_back(index);
    }
}

void prepare_for_scenes(EmitterProgram& emitter) {
    const EmitterDesc& desc = *emitter.desc;
    // Thinning a cause as well as what it causes would count twice, and a thinned ribbon changes its shape.
    emitter.thins = emitter.children.empty() && emitter.sub_emitters.empty() && desc.draw != DrawAs::ribbon;
    if (!is_in_world(emitter)) return;
    for (size_t i = desc.colliders.size(); i-- > 0;)
        if (desc.colliders[i].type == ColliderType::world) emitter.world_collider = static_cast<int>(i);
    // A flash or a scorch mark is not blown away.
    const glm::vec3 none(0);
    const bool moves = can_differ(emitter, desc.speed, 0) || can_differ(emitter, desc.gravity, none) ||
                       desc.velocity != none || desc.velocity_spread != none || desc.wind != none ||
                       desc.drag != Range(0) || emitter.turbulence;
    if (moves) emitter.world_forces = desc.world_forces;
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
    return (ticks + interval - 1) / interval + 1;
}

bool is_tinted_by_cause(const EmitterProgram& emitter, const EffectDesc& effect) {
    for (const EmitterDesc& cause : effect.emitters)
        for (const SubEmitterDesc& sub : cause.sub_emitters)
            if (sub.inherit_color && sub.emitter == emitter.desc->name) return true;
    return false;
}

bool needs_birth_axes(const EmitterProgram& emitter) {
    const Align align = emitter.options.align;
    if (align == Align::launch || align == Align::outward) return true;
    if (emitter.has_parent()) return emitter.follow != Follow::frame;
    return !emitter.local && (emitter.desc->needs_axes() || !emitter.children.empty() || emitter.has_offset());
}

// A velocity that can dwindle to nothing must be remembered by whatever points along it.
bool needs_last_velocity(const EmitterProgram& emitter) {
    const EmitterDesc& desc = *emitter.desc;
    if (desc.actual_facing() != Facing::velocity && emitter.options.align != Align::velocity) return false;
    const bool falls = emitter.constants.motion.gravity != glm::vec3(0);
    return !desc.colliders.empty() || (emitter.driven & EmitterConstants::motion_part) ||
           (!falls && (desc.drag.max > 0 || !emitter.speed_over_life.steps.empty()));
}

bool is_at_rest(const EmitterProgram& emitter) {
    const EmitterDesc& desc = *emitter.desc;
    const glm::vec3 none(0);
    const bool launched =
        desc.speed != Range(0) || desc.velocity != none || desc.velocity_spread != none || desc.inherit_velocity != 0 ||
        (emitter.has_parent() && emitter.follow == Follow::nothing && emitter.constants.birth.parent_velocity != 0) ||
        emitter.causes.size() > (emitter.has_parent() ? 1u : 0u);
    const bool pushed = desc.gravity != none || desc.wind != none || emitter.layout.drift ||
                        emitter.world_forces != 0 || !emitter.plain_motion;
    return emitter.posed && !launched && !pushed &&
           !(emitter.driven & (EmitterConstants::birth_part | EmitterConstants::motion_part));
}

void lay_out(EmitterProgram& emitter, Program& program) {
    const EmitterDesc& desc = *emitter.desc;
    const bool child = emitter.has_parent();
    const bool parent = !emitter.children.empty();
    Layout& layout = emitter.layout;
    const auto columns_if = [&](bool needed, uint32_t count) {
        return needed ? std::exchange(layout.columns, layout.columns + count) : 0;
    };
    layout.drift = columns_if(emitter.turbulence || emitter.orbits, 3);
    layout.origin = columns_if(
        can_differ(emitter, desc.radial_acceleration, 0) || can_differ(emitter, desc.tangential_acceleration, 0), 3);
    layout.launch = columns_if(!emitter.speed_over_life.steps.empty(), 3);
    layout.tint =
        columns_if(is_tinted_by_cause(emitter, program.desc) || (desc.shape.has_source() && desc.shape.tint), 1);
    layout.strand = columns_if(desc.draw == DrawAs::ribbon, 1);
    layout.heading = columns_if(desc.rotate_to_launch, 1);
    layout.impact = columns_if(!desc.colliders.empty(), 1);
    layout.trail_slots = prepare_trail(emitter, program.repeat);
    layout.linger = columns_if(layout.trail_slots > 0 && desc.trail.linger, 1);
    layout.trail = columns_if(layout.trail_slots > 0, 3 * layout.trail_points());
    layout.trail_axis = columns_if(layout.trail && desc.trail.lock == StripLock::axis, 3 * layout.trail_points());

    if (emitter.stop_fade > 0 || emitter.hold > 0 || layout.linger || (child && desc.inherit.end))
        layout.lifetime = layout.columns++;
    layout.axes = columns_if(needs_birth_axes(emitter), 9);
    layout.frame = columns_if(emitter.follow != Follow::nothing, emitter.follow == Follow::frame ? 12 : 3);
    layout.parent_size = columns_if(child && desc.inherit.size != Inherit::never, 1);
    layout.parent_color = columns_if(child && desc.inherit.color != Inherit::never, 1);
    layout.parent_birth = columns_if(child && (emitter.keyed & ~EmitterConstants::birth_part), 2);
    layout.birth_clock = columns_if(parent, 2);
    for (const uint32_t index : emitter.children) program.emitters[index].schedule_columns = columns_if(true, 2);

    layout.hashed_columns = layout.columns;
    layout.last_velocity = columns_if(needs_last_velocity(emitter), 3);
    layout.impact_normal = columns_if(layout.impact, 3);
    layout.parent = columns_if(child, 1);
    layout.pose = columns_if(parent, pose_column::count);
    layout.new_slot = columns_if(parent, 1);

    emitter.plain_motion = !layout.origin && !layout.launch && !layout.impact && desc.forces.empty() &&
                           !desc.drag.varies() && !is_driven(emitter, desc.drag) && !desc.keep_reach &&
                           !layout.parent_birth;
    emitter.at_rest = is_at_rest(emitter);
    constexpr uint32_t drawn_parts =
        EmitterConstants::look_part | EmitterConstants::pose_part | EmitterConstants::mount_part;
    emitter.looks_can_match = !(emitter.driven & drawn_parts) && emitter.target < 0 && !layout.parent_birth;
}

} // namespace

void compile_emitters(Program& program, const TableFacts& facts) {
    const Hierarchy hierarchy(program.desc);
    const auto count = static_cast<uint32_t>(program.desc.emitters.size());
    program.emitters.resize(count);
    for (uint32_t i = 0; i < count; ++i) compile_alone(program.emitters[i], program.desc.emitters[i], program, facts);
    for (uint32_t i = 0; i < count; ++i) place_in_hierarchy(program, hierarchy, i);
    for (uint32_t i = 0; i < count; ++i) link_causes(program, hierarchy, i);
    for (EmitterProgram& emitter : program.emitters) {
        inherit_mounts(emitter, program);
        prepare_for_scenes(emitter);
        lay_out(emitter, program);
    }
}

} // namespace hibana
