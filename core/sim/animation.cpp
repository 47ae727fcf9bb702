#include "core/sim/animation.hpp"

#include <algorithm>
#include <cstring>
#include <new>

namespace hibana {
namespace {

constexpr float control_limit = 1000;

float factor_of(const InstanceState& instance, const Driver& driver, Flicks clock) {
    if (driver.wave) return 1 + driver.amount * driver.wave->at_time(instance.program->noise_time(clock));
    return instance.parameters[driver.parameter].value.r;
}

float controlled(float factor, const InstanceState& instance, const Driver& driver, Flicks clock) {
    // Wind alone may turn round.
    const float least = driver.control == Control::wind ? -control_limit : 0;
    return std::clamp(factor * factor_of(instance, driver, clock), least, control_limit);
}

glm::vec3 point_in_effect(const InstanceState& instance, uint32_t parameter) {
    const ParameterState& point = instance.parameters[parameter];
    if (!point.set_by_host) return {point.value.r, point.value.g, point.value.b};
    return instance.shared.transform.inverse().point(point_in_world(instance, parameter));
}

void drive(const InstanceState& instance, const EmitterProgram& emitter, const Driver& driver, const EmitterTime& time,
           std::byte* block) {
    const Setting& setting = driver.setting;
    std::array<float, 8> numbers{};
    std::memcpy(numbers.data(), block + driver.location.offset, setting.size() * sizeof(float));
    if (driver.keys) {
        const std::array<float, 4> value = driver.keys->at(emitter.schedule.key_time(time.local));
        for (uint32_t i = 0; i < setting.size(); ++i) numbers[i] = value[i % 4];
    } else if (!driver.wave && instance.program->desc.parameters[driver.parameter].type == ParameterType::point) {
        const glm::vec3 point = point_in_effect(instance, driver.parameter);
        numbers = {point.x, point.y, point.z};
    } else {
        const float factor = factor_of(instance, driver, time.clock);
        // A colour keeps its alpha.
        for (uint32_t i = 0; i < setting.size(); ++i) numbers[i] *= i % 4 == 3 ? 1 : factor;
    }
    for (float& number : numbers) number = std::max(setting.min, std::min(setting.max, number));
    std::memcpy(block + driver.location.offset, numbers.data(), setting.size() * sizeof(float));
}

} // namespace

const EmitterConstants& ConstantsAt::animate(const InstanceState& instance, const EmitterProgram& emitter,
                                             const EmitterTime& time, uint32_t parts) {
    parts &= emitter.driven & ~EmitterConstants::mount_part;
    EmitterConstants& constants = *new (copy_) EmitterConstants(emitter.constants);
    for (const Driver& driver : emitter.drivers)
        if (driver.location.part & parts) drive(instance, emitter, driver, time, copy_);
    derive_constants(constants, *emitter.desc, emitter.flat, parts);
    return constants;
}

Mount mount_at(const InstanceState& instance, const EmitterProgram& emitter, const EmitterTime& time) {
    Mount mount = emitter.mount;
    for (const Driver& driver : emitter.drivers)
        if (driver.location.part == EmitterConstants::mount_part)
            drive(instance, emitter, driver, time, reinterpret_cast<std::byte*>(&mount));
    return mount;
}

glm::vec3 point_in_world(const InstanceState& instance, uint32_t parameter) {
    const ParameterState& point = instance.parameters[parameter];
    const glm::vec3 position(point.value.r, point.value.g, point.value.b);
    return point.set_by_host ? position - instance.shared.anchor : instance.shared.transform.point(position);
}

Controls controls_at(const InstanceState& instance, const EmitterProgram& emitter, Flicks clock, bool of_looks) {
    Controls controls;
    for (const Driver& driver : emitter.controls) {
        const Control control = *driver.control;
        if (of_looks != (control == Control::size || control == Control::brightness || control == Control::alpha))
            continue;
        float& factor = controls.factors[static_cast<size_t>(control)];
        factor = controlled(factor, instance, driver, clock);
    }
    for (const uint32_t parameter : emitter.tints) controls.tint = controls.tint * instance.parameters[parameter].value;
    return controls;
}

float control_at(const InstanceState& instance, const EmitterProgram& emitter, Control control) {
    float factor = 1;
    for (const Driver& driver : emitter.controls)
        if (*driver.control == control) factor = controlled(factor, instance, driver, instance.shared.clock);
    return factor;
}

void latch_driven_controls(const InstanceState& instance, Emitter& emitter) {
    const Controls present = controls_at(instance, *emitter.program, instance.shared.clock, false);
    emitter.state.rate_factor = present[Control::rate];
    emitter.state.speed_factor = present[Control::speed];
    emitter.state.wind_factor = present[Control::wind];
    emitter.state.turbulence_factor = present[Control::turbulence];
}

} // namespace hibana
