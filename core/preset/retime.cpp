#include "core/preset/retime.hpp"

#include "core/preset/settings.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace hibana {
namespace {

float factor_for(std::string_view unit, float time_scale) {
    if (unit == "s") return 1 / time_scale;
    if (unit.ends_with("/s")) return time_scale;
    return unit.ends_with("/s²") ? time_scale * time_scale : 1;
}

struct Rescaler {
    float factor;
    Interval limits;

    void operator()(float* value) const {
        *value = std::clamp(*value * factor, static_cast<float>(limits.min), static_cast<float>(limits.max));
    }
    void operator()(Range* range) const {
        for (float* end : {&range->min, &range->max}) (*this)(end);
    }
    template <glm::length_t size>
    void operator()(glm::vec<size, float>* vector) const {
        for (glm::length_t i = 0; i < size; ++i) (*this)(&(*vector)[i]);
    }
    template <class T>
    void operator()(std::optional<T>* value) const {
        if (*value) (*this)(&**value);
    }
    template <class Other>
    void operator()(const Other& /*value*/) const {}
};

} // namespace

void apply_time_scale(EffectDesc& effect) {
    const float time_scale = std::exchange(effect.time_scale, 1.0f);
    if (time_scale == 1) return;
    for_each_param(group_of(effect), [&](const Param& param, const Group& owner, const std::string& /*path*/) {
        if (const float factor = factor_for(param.unit, time_scale); factor != 1)
            visit_value(Rescaler{factor, param.limits}, param.in(owner.object));
    });
    for (EmitterDesc& emitter : effect.emitters) {
        for (SubEmitterDesc& sub : emitter.sub_emitters)
            if (sub.on == Trigger::flight)
                sub.count = static_cast<int>(std::ceil(static_cast<float>(sub.count) * time_scale));
        for (AnimationDesc& animation : emitter.animation) {
            const Setting setting = find_setting(emitter, animation.target).value();
            const Rescaler rescale{factor_for(setting.unit, time_scale), {setting.min, setting.max}};
            for (Keyframe& key : animation.keys) {
                key.time /= time_scale;
                for (float& value : std::span(key.value).first(key.size)) rescale(&value);
            }
        }
    }
}

} // namespace hibana
