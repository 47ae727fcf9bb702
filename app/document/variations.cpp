#include "app/document/variations.hpp"

#include "app/document/numbers.hpp"
#include "app/document/parts.hpp"
#include "core/base/hash.hpp"
#include "core/base/math.hpp"
#include "core/preset/preset.hpp"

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
        const bool varied =
            std::find(std::begin(varied_keys), std::end(varied_keys), param.key) != std::end(varied_keys);
        factor_ = varied ? std::exp(draw() * amount_) : 1;
        std::visit([this](auto member) { change(member); }, value);
    }

private:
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
    for (const PartKind kind : {PartKind::emitter, PartKind::field, PartKind::wave}) {
        for (Part part{kind, 0}; part.index < parts_of(effect, kind).size(); ++part.index) {
            EffectDesc attempt = varied;
            for_each_param(group_of_part(attempt, part),
                           [&](const Param& param, const Group& owner, const std::string&) {
                               if (param.relevant(owner.object, attempt)) mutator.mutate(param, param.in(owner.object));
                           });
            if (kind == PartKind::emitter) grow_capacity(attempt.emitters[part.index], effect.emitters[part.index]);
            if (status_of(validate(attempt)) == HIBANA_OK) varied = std::move(attempt);
        }
    }
    return varied;
}

} // namespace hibana
