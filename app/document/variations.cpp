#include "app/document/variations.hpp"

#include "app/document/numbers.hpp"
#include "app/document/parts.hpp"
#include "core/base/hash.hpp"
#include "core/base/math.hpp"
#include "core/preset/preset.hpp"
#include "core/preset/settings.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

// What changes an effect's character. Timing, placement and technique stay as the artist set them.
constexpr std::string_view varied_keys[] = {"rate",
                                            "rate_per_distance",
                                            "count",
                                            "radius",
                                            "length",
                                            "lifetime",
                                            "speed",
                                            "spread",
                                            "gravity",
                                            "wind",
                                            "drag",
                                            "size",
                                            "size_end",
                                            "spin",
                                            "strength",
                                            "frequency",
                                            "amount",
                                            "stretch",
                                            "width",
                                            "cells",
                                            "gain",
                                            "degree",
                                            "slopes",
                                            "octaves",
                                            "radial_acceleration",
                                            "tangential_acceleration"};

// Turns the colour about the grey axis.
Color turn_hue(const Color& color, double turns) {
    if (turns == 0) return color;
    const SinCos turn = sin_cos_turns(turns);
    const double grey = (color.r + color.g + color.b) / 3.0;
    const auto channel = [&](double own, double ahead, double behind) {
        const double turned = grey + (own - grey) * turn.cos + (behind - ahead) * turn.sin / std::sqrt(3.0);
        return static_cast<float>(std::clamp(turned, 0.0, 1.0));
    };
    return round_to_bytes({channel(color.r, color.g, color.b), channel(color.g, color.b, color.r),
                           channel(color.b, color.r, color.g), color.a});
}

class Mutator {
public:
    Mutator(uint32_t seed, float amount) : state_(mix32(seed)), amount_(amount), hue_(draw() * amount * amount * 0.5) {}

    void mutate(const Param& param, const Value& value) {
        limits_ = param.limits;
        choose_factor(param.key);
        std::visit([this](auto member) { change(member); }, value);
    }

    void mutate_keyframes(EmitterDesc& emitter) {
        for (AnimationDesc& animation : emitter.animation) {
            const std::optional<Setting> setting = find_setting(emitter, animation.target);
            if (!setting) continue;
            limits_ = {setting->min, setting->max};
            choose_factor(animation.target.substr(animation.target.rfind('.') + 1));
            for (Keyframe& key : animation.keys) {
                if (setting->key_size() < 4) {
                    for (float& number : std::span(key.value).first(key.size)) change(&number);
                    continue;
                }
                const Color turned = turn_hue({key.value[0], key.value[1], key.value[2], 1}, hue_);
                key.value = {turned.r, turned.g, turned.b, key.value[3]};
            }
        }
    }

private:
    void choose_factor(std::string_view key) {
        const bool varied = std::find(std::begin(varied_keys), std::end(varied_keys), key) != std::end(varied_keys);
        factor_ = varied ? std::exp(draw() * amount_) : 1;
    }

    double draw() { // -1 to 1
        state_ = mix32(state_ + 1);
        return state_ / 2147483648.0 - 1;
    }

    double scaled(double value) const {
        return factor_ == 1 ? value : std::clamp(round_to_digits(value * factor_, 2), limits_.min, limits_.max);
    }

    template <class Other>
    void change(Other) {}
    template <class T>
    void change(std::optional<T>* value) {
        if (*value) change(&**value);
    }
    void change(uint32_t* seed) { *seed = next_seed(*seed ^ state_); }
    void change(float* value) { *value = static_cast<float>(scaled(*value)); }
    void change(int* value) {
        if (*value > 1) *value = std::max(1, static_cast<int>(std::lround(scaled(*value))));
    }
    void change(Range* range) { change_each({&range->min, &range->max}); }
    void change(glm::vec3* vector) { change_each({&vector->x, &vector->y, &vector->z}); }
    void change(glm::vec2* cells) {
        for (float* side : {&cells->x, &cells->y})
            if (*side >= 1 && factor_ != 1) *side = std::max(1.0f, std::round(static_cast<float>(scaled(*side))));
    }
    void change(std::vector<float>* values) {
        for (float& value : *values) change(&value);
    }
    void change(Color* color) { *color = turn_hue(*color, hue_); }
    void change(ColorRange* range) { change_each({&range->from, &range->to}); }
    void change(Gradient* gradient) {
        for (Gradient::Key& key : gradient->keys) change(&key.color);
    }
    template <class T>
    void change_each(std::initializer_list<T*> values) {
        for (T* value : values) change(value);
    }

    uint32_t state_;
    float amount_;
    double hue_; // one turn for all colours, so that they still belong together
    Interval limits_;
    double factor_ = 1;
};

// A livelier emitter needs more room, or its births would come in waves.
void grow_capacity(EmitterDesc& emitter, const EmitterDesc& original) {
    const auto demand = [](const EmitterDesc& desc) {
        double births = (desc.rate + desc.rate_per_distance) * desc.lifetime.max;
        for (const BurstDesc& burst : desc.bursts) births += burst.count;
        return births;
    };
    if (demand(original) > 0 && demand(emitter) > demand(original))
        emitter.capacity =
            static_cast<int>(std::min(1e9, std::ceil(original.capacity * demand(emitter) / demand(original))));
}

} // namespace

uint32_t next_seed(uint32_t seed) { return (seed + 100'000 + mix32(seed) % 800'000) % 1'000'000; }

EffectDesc vary(const EffectDesc& effect, uint32_t seed, float amount) {
    Mutator mutator(seed, amount);
    EffectDesc varied = effect;
    varied.seed = next_seed(effect.seed ^ mix32(seed));
    const auto mutate_part = [&](EffectDesc& desc, Part part) {
        for_each_param(group_of_part(desc, part), [&](const Param& param, const Group& owner, const std::string&) {
            if (param.relevant(owner.object, desc)) mutator.mutate(param, param.in(owner.object));
        });
        if (part.kind != PartKind::emitter) return;
        mutator.mutate_keyframes(desc.emitters[part.index]);
        grow_capacity(desc.emitters[part.index], effect.emitters[part.index]);
    };
    // In a few runs of parts, of which one that breaks a rule stays as it was. Validating is the slow step.
    constexpr size_t most_runs = 12;
    for (const PartKind kind : {PartKind::emitter, PartKind::field, PartKind::wave}) {
        const size_t count = parts_of(effect, kind).size(), run = count / most_runs + 1;
        for (size_t first = 0; first < count; first += run) {
            EffectDesc attempt = varied;
            for (size_t i = first; i < std::min(first + run, count); ++i) mutate_part(attempt, {kind, i});
            if (status_of(validate(attempt)) == HIBANA_OK) varied = std::move(attempt);
        }
    }
    return varied;
}

} // namespace hibana
