// Descriptions drawn at random from the parameter tables, extremes included.
#include "tests/support/playing.hpp"

#include "core/api/effect_builder.hpp"
#include "core/preset/settings.hpp"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cmath>
#include <random>

namespace hibana::testing {
namespace {

class Inventor {
public:
    explicit Inventor(uint32_t seed) : random_(seed) {}

    EffectDesc valid_description() {
        EffectDesc desc;
        fill(group_of(desc));
        for (EmitterDesc& emitter : desc.emitters) {
            emitter.capacity = 1 + emitter.capacity % 100;
            emitter.prewarm = std::min(emitter.prewarm, 0.3f);
            emitter.group = chance(8);
            if (emitter.start_on == StartOn::stop && !chance(4)) emitter.start_on = StartOn::play;
            drive(emitter);
            if (chance(2)) emitter.bursts.push_back({});
        }
        desc.time_scale = std::min(desc.time_scale, 2.0f);
        // Whatever breaks a rule goes back to its default.
        for (int round = 0; round < 8; ++round)
            for (const Problem& problem : validate(desc))
                for_each_param(group_of(desc), [&](const Param& param, const Group& owner, const std::string& path) {
                    const bool noise_rule = problem.code == ProblemCode::conflict && round > 0 &&
                                            (path.ends_with(".tile") || path.ends_with(".loop"));
                    if (path == problem.path || noise_rule)
                        assign(param.in(owner.object), param.in(owner.table->defaults));
                });
        return desc;
    }

private:
    bool chance(unsigned one_in) { return random_() % one_in == 0; }
    double between(const Interval& span) {
        return span.min + (span.max - span.min) * (static_cast<double>(random_()) / 4294967296.0);
    }

    double number(const Param& param) {
        if (!chance(4)) return between(param.slider);
        const double edges[] = {param.limits.min, param.limits.max, 0, 1e-30, between(param.limits)};
        return std::clamp(edges[random_() % 5], param.limits.min, param.limits.max);
    }

    void fill(const Group& group) {
        for (const Param& param : group.table->params) {
            const Value value = param.in(group.object);
            const bool structure = std::holds_alternative<List>(value) || std::holds_alternative<Group>(value);
            if (param.role != TextRole::name && (structure || chance(2)))
                std::visit([&](const auto& view) { set(view, param); }, value);
        }
    }

    template <class T>
    requires std::is_arithmetic_v<T>
    void set(T* value, const Param& param) { *value = static_cast<T>(number(param)); }

    void set(bool* value, const Param& /*param*/) { *value = !chance(3); }
    void set(const Choice& value, const Param& param) {
        *value.index = static_cast<uint8_t>(random_() % param.choices.size());
    }
    void set(const Group& value, const Param& /*param*/) { fill(value); }

    void set(Range* value, const Param& param) {
        set(&value->min, param);
        set(&value->max, param);
        if (value->min > value->max) value->max = value->min;
    }

    void set(Color* value, const Param& param) {
        for (float* channel : {&value->r, &value->g, &value->b, &value->a}) set(channel, param);
    }

    void set(ColorRange* value, const Param& param) {
        set(&value->from, param);
        set(&value->to, param);
    }

    template <class T>
    void set(std::optional<T>* value, const Param& param) {
        set(&value->emplace(), param);
    }

    template <glm::length_t size, class T>
    void set(glm::vec<size, T>* value, const Param& param) {
        for (glm::length_t i = 0; i < size; ++i) set(&(*value)[i], param);
    }

    template <class Key, class T>
    void set_keys(std::vector<Key>& keys, T Key::*member, const Param& param) {
        keys.resize(random_() % 5);
        double at = param.domain.min;
        for (Key& key : keys) {
            if (!chance(3)) at = between({at, param.domain.max});
            key.at = static_cast<float>(at);
            set(&(key.*member), param);
        }
    }

    void set(Curve* value, const Param& param) {
        set_keys(value->keys, &Curve::Key::value, param);
        value->smooth = chance(2);
    }
    void set(Gradient* value, const Param& param) { set_keys(value->keys, &Gradient::Key::color, param); }

    void set(std::vector<float>* value, const Param& param) {
        value->resize(4);
        for (float& item : *value) set(&item, param);
    }

    void set(Ease* ease, const Param& /*param*/) {
        ease->type = static_cast<EaseType>(random_() % (ease_names().size() + 1));
        if (ease->type != EaseType::bezier) return;
        for (size_t i = 0; i < 4; ++i)
            ease->handles[i] = static_cast<float>(between({i % 2 ? -2.0 : 0.0, i % 2 ? 3.0 : 1.0}));
    }

    // Both depend on the emitter, so drive() fills them.
    void set(Keyframes* /*keys*/, const Param& /*param*/) {}

    void drive(EmitterDesc& emitter) {
        const std::vector<std::string> paths = setting_paths(emitter);
        const auto any_path = [&] { return chance(4) ? "position" : paths[random_() % paths.size()]; };
        for (ModulationDesc& modulation : emitter.modulation)
            modulation.target = chance(2) ? any_path() : std::string(control_names[random_() % 7]);
        for (BindingDesc& binding : emitter.bindings)
            binding.target = chance(2) ? any_path() : std::string(control_names[random_() % 7]);
        for (AnimationDesc& animation : emitter.animation) {
            animation.target = any_path();
            const Setting setting = find_setting(emitter, animation.target).value();
            Param param{.limits = {setting.min, setting.max},
                        .slider = {std::max(setting.min, -2.0f), std::min(setting.max, 20.0f)}};
            animation.keys.resize(random_() % 4);
            double time = 0;
            for (Keyframe& key : animation.keys) {
                key.time = static_cast<float>(time += between({0, 1}));
                key.size = static_cast<uint8_t>(setting.key_size());
                for (float& value : std::span(key.value).first(key.size)) set(&value, param);
                set(&key.ease, param);
            }
        }
    }

    void set(std::string* value, const Param& param) {
        if (param.role == TextRole::setting || param.role == TextRole::preset) return;
        const std::string name = names[random_() % 3];
        if (param.role == TextRole::mesh) *value = chance(2) ? "builtin:box" : "builtin:shard";
        else if (param.key == "image") *value = "builtin:square";
        else if (param.role == TextRole::texture) *value = chance(2) ? "builtin:square" : "field:" + name;
        else *value = param.role == TextRole::prose ? name + "\n\t\x01 /* , ]" : name;
    }

    void set(const List& list, const Param& /*param*/) {
        for (size_t i = 0, count = random_() % 4; i < count; ++i) {
            list.insert(i, list.table->defaults);
            if (std::string* name = name_of(list[i])) *name = names[i];
            fill(list[i]);
        }
    }

    static constexpr const char* names[] = {"a", "b.\"c\\", "火"};
    std::mt19937 random_;
};

EffectDesc any_valid_description() {
    const EffectDesc desc =
        Inventor(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<uint32_t>()))).valid_description();
    RC_PRE(validate(desc).empty());
    RC_LOG() << write_preset(desc);
    return desc;
}

TEST(Property, AnyValidDescriptionRoundTrips) {
    EXPECT_TRUE(rc::check([] {
        const EffectDesc desc = any_valid_description();
        const Preset read = read_preset(write_preset(desc));
        RC_ASSERT(describe(read.problems, "") == "");
        RC_ASSERT(read.desc == desc);
    }));
}

// Returns the bytes of the picture.
std::string finite_picture(const Instance& instance) {
    DrawList list;
    const glm::mat4 view(1);
    RC_ASSERT(list.build(instance, &view) == HIBANA_OK);
    std::string bytes;
    for (uint32_t i = 0; i < list.size(); ++i) {
        const hibana_batch b = list[i];
        for (const float* array : {b.x, b.y, b.z, b.size, b.rotation, b.brightness, b.frame, b.erosion, b.stretch_x,
                                   b.stretch_y, b.stretch_z, b.along}) {
            if (!array) continue;
            RC_ASSERT(std::all_of(array, array + b.count, [](float value) { return std::isfinite(value); }));
            bytes.append(reinterpret_cast<const char*>(array), size_t{b.count} * 4);
        }
        bytes.append(reinterpret_cast<const char*>(b.color), size_t{b.count} * 4);
    }
    return bytes;
}

TEST(Property, AnyValidDescriptionPlaysFinitelyAndTheSameEverywhere) {
    EXPECT_TRUE(rc::check([] {
        const EffectDesc desc = any_valid_description();
        const glm::mat4 transform(*rc::gen::element(1.0f, 1.0f, 0.0f, -1e-20f, 1e4f));
        Instance fastest(build_effect(desc).effect);
        Instance plainest(build_effect(desc, {.simd = SimdTarget::scalar}).effect);
        fastest.set_transform(transform);
        plainest.set_transform(transform);
        for (const double seconds : {0.0, 0.31, 4.2}) {
            play(fastest, seconds, 37);
            RC_ASSERT(plainest.update(seconds) == HIBANA_OK);
            RC_ASSERT(fastest.hash() == plainest.hash());
            const bool same_picture = finite_picture(fastest) == finite_picture(plainest);
            RC_ASSERT(same_picture);
        }
        fastest.set_position({1e9f, 0, -1e9f});
        fastest.update(0.02);
        fastest.set_effect(build_effect(any_valid_description()).effect);
        fastest.update(0.1);
        finite_picture(fastest);
    }));
}

} // namespace
} // namespace hibana::testing
