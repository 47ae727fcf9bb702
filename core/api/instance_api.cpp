// Creating and steering instances.
#include "core/api/arguments.hpp"
#include "core/api/handles.hpp"
#include "core/base/abi.hpp"

#include <cmath>

using namespace hibana;

namespace {

constexpr double latest_time = 1e10; // still fits a count of flicks
constexpr float parameter_limit = 1000;

constexpr hibana_instance_options instance_defaults{.event_capacity = 1024};

// Runs change(simulation), which may return a status.
template <class Change>
hibana_status steer(hibana_instance* instance, const Change& change) {
    if (!instance) return HIBANA_ERROR_ARGUMENT;
    return guarded([&] {
        if constexpr (std::is_void_v<decltype(change(instance->simulation))>) {
            change(instance->simulation);
            return HIBANA_OK;
        } else {
            return change(instance->simulation);
        }
    });
}

double time_scale_after_reload(const hibana_instance& instance) {
    return static_cast<double>(instance.latest->asset->program.desc.time_scale) *
           instance.simulation.state().settings.time_scale;
}

// Runs change(settings) when all the numbers lie within the limits.
template <class Change>
hibana_status retune(hibana_instance* instance, std::initializer_list<float> numbers, float least, float most,
                     const Change& change) {
    return steer(instance, [&](Simulation& simulation) {
        if (!all_between(numbers, least, most)) return HIBANA_ERROR_ARGUMENT;
        InstanceSettings settings = simulation.state().settings;
        change(settings);
        simulation.set_settings(settings);
        return HIBANA_OK;
    });
}

hibana_status place(hibana_instance* instance, const float* matrix, void (Simulation::*move)(const Transform&)) {
    return steer(instance, [&](Simulation& simulation) {
        const std::optional<Transform> transform = read_transform(matrix);
        if (transform) (simulation.*move)(*transform);
        return transform ? HIBANA_OK : HIBANA_ERROR_ARGUMENT;
    });
}

hibana_status set_parameter(hibana_instance* instance, const char* name, ParameterType type, const Color& value) {
    return steer(instance, [&](Simulation& simulation) {
        const bool is_point = type == ParameterType::point;
        for (const float channel : {value.r, value.g, value.b, value.a})
            if (!name || !(is_point ? std::abs(channel) <= position_limit : channel >= 0 && channel <= parameter_limit))
                return HIBANA_ERROR_ARGUMENT;
        const std::vector<ParameterDesc>& parameters = simulation.program().desc.parameters;
        const int index = index_of(parameters, name);
        if (index < 0 || parameters[static_cast<size_t>(index)].type != type) return HIBANA_ERROR_NOT_FOUND;
        simulation.set_parameter(static_cast<uint32_t>(index), value);
        return HIBANA_OK;
    });
}

template <class Change>
hibana_status steer_emitter(hibana_instance* instance, const char* name, const Change& change) {
    return steer(instance, [&](Simulation& simulation) {
        if (!name) return HIBANA_ERROR_ARGUMENT;
        const int index = index_of(simulation.program().desc.emitters, name);
        if (index < 0) return HIBANA_ERROR_NOT_FOUND;
        change(simulation, static_cast<uint32_t>(index));
        return HIBANA_OK;
    });
}

} // namespace

void hibana_instance_options_init(hibana_instance_options* options, size_t struct_size) {
    initialise(options, struct_size, instance_defaults);
}

hibana_status hibana_instance_create(const hibana_effect* effect, const hibana_instance_options* options,
                                     hibana_instance** instance) {
    if (instance) *instance = nullptr;
    if (!effect || !instance || !initialised(options)) return HIBANA_ERROR_ARGUMENT;
    const hibana_instance_options chosen = copy_in(options, instance_defaults);
    if (chosen.event_capacity > most_events) return HIBANA_ERROR_LIMIT;
    const uint32_t kinds = chosen.event_kinds & known_event_kinds;
    return guarded([&] {
        *instance =
            new hibana_instance{effect->latest, effect->latest->asset,
                                Simulation(effect->asset().program, {chosen.seed, kinds, chosen.event_capacity})};
        return HIBANA_OK;
    });
}

void hibana_instance_destroy(hibana_instance* instance) {
    if (instance && !instance->in_scene) delete instance;
}

hibana_status hibana_instance_update(hibana_instance* instance, double seconds) {
    return steer(instance, [&](Simulation& simulation) {
        if (const hibana_status status = check_seconds(seconds, time_scale_after_reload(*instance))) return status;
        instance->change_asset(instance->latest->asset);
        simulation.update(seconds);
        return HIBANA_OK;
    });
}

hibana_status hibana_instance_seek(hibana_instance* instance, double time) {
    return steer(instance, [&](Simulation& simulation) {
        if (!(time >= 0) || std::isinf(time)) return HIBANA_ERROR_ARGUMENT;
        const double shown = in_seconds(simulation.time()), wanted = time * time_scale_after_reload(*instance);
        if (wanted > (wanted < shown - 1e-9 ? 0 : shown) + longest_update || time > latest_time)
            return HIBANA_ERROR_LIMIT;
        instance->change_asset(instance->latest->asset);
        simulation.seek(static_cast<Flicks>(time * flicks_per_second + 0.5));
        return HIBANA_OK;
    });
}

hibana_status hibana_instance_prewarm(hibana_instance* instance, uint32_t max_ticks, float* done) {
    return steer(instance, [&](Simulation& simulation) {
        instance->change_asset(instance->latest->asset);
        const double share = simulation.prewarm(max_ticks);
        if (done) *done = share < 1 ? std::min(static_cast<float>(share), 0.999999f) : 1;
    });
}

hibana_status hibana_instance_restart(hibana_instance* instance) {
    return steer(instance, [](Simulation& simulation) { simulation.restart(simulation.state().seed); });
}

hibana_status hibana_instance_set_seed(hibana_instance* instance, uint32_t seed) {
    return steer(instance, [&](Simulation& simulation) { simulation.restart(seed); });
}

hibana_status hibana_instance_stop(hibana_instance* instance) {
    return steer(instance, [](Simulation& simulation) { simulation.stop(); });
}

hibana_status hibana_instance_burst(hibana_instance* instance, const char* emitter, uint32_t count) {
    if (count > INT32_MAX) return HIBANA_ERROR_LIMIT;
    return steer_emitter(instance, emitter,
                         [&](Simulation& simulation, uint32_t index) { simulation.burst(index, count); });
}

hibana_status hibana_instance_set_transform(hibana_instance* instance, const float matrix[16]) {
    return place(instance, matrix, &Simulation::move_to);
}

hibana_status hibana_instance_teleport(hibana_instance* instance, const float matrix[16]) {
    return place(instance, matrix, &Simulation::teleport);
}

hibana_status hibana_instance_set_position(hibana_instance* instance, float x, float y, float z) {
    return steer(instance, [&](Simulation& simulation) {
        if (!is_position(x, y, z)) return HIBANA_ERROR_ARGUMENT;
        simulation.move_to({simulation.state().host_transform.axes, {x, y, z}});
        return HIBANA_OK;
    });
}

hibana_status hibana_instance_set_number(hibana_instance* instance, const char* name, float value) {
    return set_parameter(instance, name, ParameterType::number, {value, value, value, value});
}

hibana_status hibana_instance_set_color(hibana_instance* instance, const char* name, const float rgba[4]) {
    if (!rgba) return HIBANA_ERROR_ARGUMENT;
    return set_parameter(instance, name, ParameterType::color, {rgba[0], rgba[1], rgba[2], rgba[3]});
}

hibana_status hibana_instance_set_point(hibana_instance* instance, const char* name, float x, float y, float z) {
    return set_parameter(instance, name, ParameterType::point, {x, y, z});
}

hibana_status hibana_instance_set_scale(hibana_instance* instance, float scale) {
    return retune(instance, {scale}, 0, 1000, [&](InstanceSettings& settings) { settings.scale = scale; });
}

hibana_status hibana_instance_set_time_scale(hibana_instance* instance, float time_scale) {
    return retune(instance, {time_scale}, 0, 100,
                  [&](InstanceSettings& settings) { settings.time_scale = time_scale; });
}

hibana_status hibana_instance_set_hue_shift(hibana_instance* instance, float degrees) {
    return retune(instance, {degrees}, -1e6f, 1e6f, [&](InstanceSettings& settings) { settings.hue_shift = degrees; });
}

hibana_status hibana_instance_set_tint(hibana_instance* instance, const float rgb[3]) {
    if (!rgb) return HIBANA_ERROR_ARGUMENT;
    return retune(instance, {rgb[0], rgb[1], rgb[2]}, 0, parameter_limit, [&](InstanceSettings& settings) {
        settings.tint = {rgb[0], rgb[1], rgb[2], settings.tint.a};
    });
}

hibana_status hibana_instance_set_opacity(hibana_instance* instance, float opacity) {
    return retune(instance, {opacity}, 0, 1, [&](InstanceSettings& settings) { settings.tint.a = opacity; });
}

hibana_status hibana_instance_set_distance(hibana_instance* instance, float distance) {
    if (!all_between({distance}, 0, FLT_MAX)) return HIBANA_ERROR_ARGUMENT;
    return steer(instance, [&](Simulation& simulation) { simulation.set_distance(distance); });
}

hibana_status hibana_instance_set_visible(hibana_instance* instance, const char* emitter, int visible) {
    return steer_emitter(instance, emitter, [&](Simulation& simulation, uint32_t named) {
        for (uint32_t index = 0; index < simulation.emitters().size(); ++index)
            if (simulation.program().stands_for(named, index)) simulation.set_visible(index, visible != 0);
    });
}

hibana_status hibana_instance_set_effect(hibana_instance* instance, const hibana_effect* effect) {
    if (!effect) return HIBANA_ERROR_ARGUMENT;
    return steer(instance, [&](Simulation& /*simulation*/) {
        instance->change_asset(effect->latest->asset);
        instance->latest = effect->latest;
    });
}

hibana_status hibana_instance_restore(hibana_instance* instance, const void* buffer, size_t size) {
    if (!buffer) return HIBANA_ERROR_ARGUMENT;
    return steer(instance, [&](Simulation& simulation) {
        return simulation.restore({static_cast<const std::byte*>(buffer), size}) ? HIBANA_OK : HIBANA_ERROR_STATE;
    });
}
