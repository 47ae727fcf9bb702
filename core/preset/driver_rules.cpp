#include "core/preset/driver_rules.hpp"

#include "core/preset/settings.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>

namespace hibana {
namespace {

constexpr std::string_view key_forms[] = {"a number", "a number or [min, max]", "a number or [x, y, z]", "a colour",
                                          "a colour"};

class DriverChecker {
public:
    DriverChecker(const EmitterDesc& emitter, const EffectDesc& effect, Problems& problems)
        : emitter_(emitter), effect_(effect), problems_(problems) {}

    void check() {
        for (size_t i = 0; i < emitter_.animation.size(); ++i)
            check_animation(emitter_.animation[i], "animation." + std::to_string(i));
        for (size_t i = 0; i < emitter_.modulation.size(); ++i)
            if (const std::string& target = emitter_.modulation[i].target; !find_control(target))
                find(target, "modulation." + std::to_string(i));
        for (size_t i = 0; i < emitter_.bindings.size(); ++i) check_binding(emitter_.bindings[i], i);
        check_point(emitter_.target.point, "target.point");
        check_point(emitter_.beam.from, "beam.from");
        check_point(emitter_.beam.to, "beam.to");
    }

private:
    void report(ProblemCode code, const std::string& key, std::string message) {
        problems_.push_back({code, "emitters." + emitter_.name + '.' + key, std::move(message)});
    }

    std::optional<ParameterType> type_of(const std::string& parameter) const {
        const int index = index_of(effect_.parameters, parameter);
        return index < 0 ? std::nullopt : std::optional(effect_.parameters[static_cast<size_t>(index)].type);
    }

    void check_point(const std::string& parameter, const std::string& key) {
        if (type_of(parameter).value_or(ParameterType::point) != ParameterType::point)
            report(ProblemCode::conflict, key,
                   in_quotes(parameter) + R"( is not a point; give that parameter "type": "point")");
    }

    std::optional<Setting> find(const std::string& target, const std::string& item) {
        const std::optional<Setting> setting = find_setting(emitter_, target);
        if (setting || problems_.size() >= max_problems) return setting;
        const std::vector<std::string> paths = setting_paths(emitter_);
        const std::vector<std::string_view> names(paths.begin(), paths.end());
        const std::string advice = target.ends_with("end") ? "give it a value first, if it is unset"
                                   : target == "alpha"     ? R"(did you mean "opacity"?)"
                                                           : suggest(target, names);
        report(ProblemCode::unknown_reference, item + ".target",
               in_quotes(target) + " is not a setting that can change while playing; " + advice);
        return setting;
    }

    void check_animation(const AnimationDesc& animation, const std::string& item) {
        const std::optional<Setting> setting = find(animation.target, item);
        if (!setting) return;
        const uint32_t size = setting->key_size();
        for (const Keyframe& key : animation.keys) {
            const auto refuse = [&](ProblemCode code, const std::string& message) {
                report(code, item + ".keys", "at " + number_text(key.time) + " s: " + message);
            };
            if (size == 4 ? key.size < 3 : key.size != 1 && key.size != size)
                return refuse(ProblemCode::wrong_type, "a key of " + in_quotes(animation.target) + " takes " +
                                                           std::string(key_forms[static_cast<size_t>(setting->kind)]));
            for (uint32_t i = 0; i < size; ++i)
                if (const float value = key.component(i); !(value >= setting->min && value <= setting->max))
                    return refuse(ProblemCode::out_of_range,
                                  out_of_range(number_text(value), {setting->min, setting->max}));
        }
    }

    void check_binding(const BindingDesc& binding, size_t index) {
        const bool is_point = type_of(binding.parameter) == ParameterType::point;
        if (!is_point && find_control(binding.target)) return;
        const std::string item = "bindings." + std::to_string(index);
        const std::optional<Setting> setting = find(binding.target, item);
        if (setting && is_point && setting->kind != Setting::Kind::vector)
            report(ProblemCode::conflict, item + ".target", R"(a point can only replace a vector, such as "position")");
    }

    const EmitterDesc& emitter_;
    const EffectDesc& effect_;
    Problems& problems_;
};

} // namespace

void check_drivers(const EmitterDesc& emitter, const EffectDesc& effect, Problems& problems) {
    DriverChecker(emitter, effect, problems).check();
}

} // namespace hibana
