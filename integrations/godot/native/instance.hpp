// A playing effect, for playback.gd. The calls that can fail return why, or an empty string.
#pragma once

#include "integrations/godot/native/effect.hpp"

namespace hibana::godot {

class NativeInstance {
public:
    static constexpr const char* class_name = "HibanaNativeInstance";

    // The first call makes the instance; later ones carry on under another effect.
    std::string set_effect(const NativeEffect& effect);

    std::string update(double seconds) { return why(instance_.update(seconds)); }
    std::string seek(double time) { return why(instance_.seek(time)); }
    std::string restart(int64_t seed) { return why(instance_.set_seed(uint32_t(seed))); }
    std::string stop() { return why(instance_.stop()); }
    std::string burst(const std::string& emitter, int64_t count);
    std::string set_transform(const glm::mat4& matrix, bool teleport);
    std::string set_parameter(const std::string& name, const Variant& value);
    std::string retune(double time_scale, double hue_shift, const Color& tint);
    std::string set_visible(const std::string& emitter, bool visible) {
        return why(instance_.set_visible(emitter.c_str(), visible));
    }

    bool finished() { return instance_.finished(); }
    double time() { return instance_.stats().time; }
    uint32_t alive() { return instance_.stats().alive; }
    int64_t hash() { return int64_t(instance_.hash()); }
    Variant bounds();     // its least and greatest corner
    Variant collisions(); // of the last update

    const Instance& get() const { return instance_; }

private:
    static std::string why(hibana_status status) {
        if (status == HIBANA_ERROR_ARGUMENT) return "a value is not finite, or is out of range";
        return status ? hibana_status_message(status) : "";
    }

    Instance instance_;
};

} // namespace hibana::godot
