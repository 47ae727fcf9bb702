#include "integrations/godot/native/instance.hpp"

#include <glm/gtc/type_ptr.hpp>

namespace hibana::godot {

std::string NativeInstance::set_effect(const NativeEffect& effect) {
    if (instance_) return why(instance_.set_effect(effect.get()));
    hibana_instance_options options = default_instance_options();
    options.event_kinds = HIBANA_EVENT_COLLISION;
    return why(instance_.create(effect.get(), &options));
}

std::string NativeInstance::burst(const std::string& emitter, int64_t count) {
    if (!std::in_range<uint32_t>(count)) return why(HIBANA_ERROR_ARGUMENT);
    return why(instance_.burst(emitter.c_str(), uint32_t(count)));
}

std::string NativeInstance::set_transform(const glm::mat4& matrix, bool teleport) {
    return why(teleport ? instance_.teleport(matrix) : instance_.set_transform(matrix));
}

std::string NativeInstance::set_parameter(const std::string& name, const Variant& value) {
    if (value.type() == type_of<Color>) return why(instance_.set_color(name.c_str(), value.as<Color>().rgba));
    if (value.type() == type_of<glm::vec3>) return why(instance_.set_point(name.c_str(), value.as<glm::vec3>()));
    return why(instance_.set_number(name.c_str(), float(value.as<double>())));
}

std::string NativeInstance::retune(double time_scale, double hue_shift, const Color& tint) {
    for (const hibana_status status :
         {instance_.set_time_scale(float(time_scale)), instance_.set_hue_shift(float(hue_shift)),
          instance_.set_tint(tint.rgba), instance_.set_opacity(tint.rgba.a)})
        if (status) return why(status);
    return "";
}

Variant NativeInstance::bounds() {
    const Bounds box = instance_.bounds();
    Variant corners = Variant::array();
    corners.append(box.min);
    corners.append(box.max);
    return corners;
}

Variant NativeInstance::collisions() {
    Variant list = Variant::array();
    for (const hibana_event& event : instance_.events())
        list.append(Variant::dictionary({{"position", glm::make_vec3(event.position)},
                                         {"normal", glm::make_vec3(event.normal)},
                                         {"emitter", event.emitter}}));
    return list;
}

} // namespace hibana::godot
