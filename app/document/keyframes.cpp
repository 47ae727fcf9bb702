#include "app/document/keyframes.hpp"

#include "app/document/numbers.hpp"
#include "core/preset/limits.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr double same_key_seconds = 1.0 / 120;
constexpr double key_time_resolution = 1e-3;

// The views are mutable, as those of the parameter tables are.
std::span<float> numbers_of(const Setting& setting) { return {const_cast<float*>(setting.address), setting.size()}; }

void write_setting(const Setting& setting, const std::array<float, 4>& value) {
    const std::span<float> numbers = numbers_of(setting);
    for (size_t i = 0; i < numbers.size(); ++i) numbers[i] = std::clamp(value[i % 4], setting.min, setting.max);
}

Keyframe keyframe_from(const Setting& setting, const float* numbers, double time) {
    Keyframe key{static_cast<float>(round_to_resolution(time, key_time_resolution)),
                 static_cast<uint8_t>(setting.key_size())};
    if (setting.kind == Setting::Kind::range && numbers[0] == numbers[1]) key.size = 1;
    std::copy_n(numbers, key.size, key.value.begin());
    return key;
}

template <class Visit>
void for_each_driver_list(EmitterDesc& emitter, const Visit& visit) {
    visit(emitter.animation);
    visit(emitter.modulation);
    visit(emitter.bindings);
}

} // namespace

std::vector<size_t> animations_of(const EmitterDesc& emitter, std::string_view target) {
    std::vector<size_t> found;
    const std::optional<Setting> setting = emitter.animation.empty() ? std::nullopt : find_setting(emitter, target);
    for (size_t i = 0; setting && i < emitter.animation.size(); ++i) {
        const std::optional<Setting> keyed = find_setting(emitter, emitter.animation[i].target);
        const auto is_first = [&](const float& number) { return &number == keyed->address; };
        const std::span<float> numbers = numbers_of(*setting);
        if (keyed && std::any_of(numbers.begin(), numbers.end(), is_first)) found.push_back(i);
    }
    return found;
}

int key_at(const AnimationDesc& animation, double time) {
    for (size_t i = 0; i < animation.keys.size(); ++i)
        if (std::abs(animation.keys[i].time - time) < same_key_seconds) return static_cast<int>(i);
    return -1;
}

int insert_keyframe(AnimationDesc& animation, Keyframe key) {
    Keyframes& keys = animation.keys;
    if (const int same = key_at(animation, key.time); same >= 0) {
        keys[same].size = key.size;
        keys[same].value = key.value;
        return same;
    }
    if (keys.size() >= max_keyframes) return -1;
    const auto after =
        std::find_if(keys.begin(), keys.end(), [&](const Keyframe& other) { return other.time > key.time; });
    if (after != keys.begin()) key.ease = after[-1].ease;
    const auto inserted = keys.insert(after, key);
    return static_cast<int>(inserted - keys.begin());
}

void add_key(EmitterDesc& emitter, std::string_view target, double time) {
    const std::optional<Setting> whole = find_setting(emitter, target);
    if (!whole) return;
    const std::vector<size_t> animations = animations_of(emitter, target);
    if (animations.empty())
        emitter.animation.push_back({std::string(target), {keyframe_from(*whole, whole->address, time)}});
    for (const size_t index : animations) {
        AnimationDesc& animation = emitter.animation[index];
        const Setting setting = find_setting(emitter, animation.target).value_or(*whole);
        std::array<float, 4> value = animation.at(time);
        for (float& number : value)
            number = std::clamp(static_cast<float>(round_to_digits(number, 4)), setting.min, setting.max);
        if (key_at(animation, time) < 0) insert_keyframe(animation, keyframe_from(setting, value.data(), time));
    }
}

void remove_key(EmitterDesc& emitter, size_t animation, size_t key) {
    AnimationDesc& keyed = emitter.animation[animation];
    if (keyed.keys.size() > 1) {
        keyed.keys.erase(keyed.keys.begin() + static_cast<ptrdiff_t>(key));
        return;
    }
    if (const auto setting = find_setting(emitter, keyed.target)) write_setting(*setting, keyed.at(0));
    emitter.animation.erase(emitter.animation.begin() + static_cast<ptrdiff_t>(animation));
}

void retarget_after_removal(EmitterDesc& emitter, std::string_view list, size_t index) {
    const std::string prefix = std::string(list) + ".";
    for_each_driver_list(emitter, [&](auto& drivers) {
        for (auto& driver : drivers) {
            if (!driver.target.starts_with(prefix)) continue;
            const size_t end = std::min(driver.target.find('.', prefix.size()), driver.target.size());
            const auto item =
                static_cast<size_t>(parse_number(driver.target.substr(prefix.size(), end - prefix.size())).value_or(0));
            if (item == index) driver.target.clear();
            else if (item > index) driver.target = prefix + std::to_string(item - 1) + driver.target.substr(end);
        }
        std::erase_if(drivers, [](const auto& driver) { return driver.target.empty(); });
    });
}

void drop_stale_drivers(EmitterDesc& emitter) {
    for_each_driver_list(emitter, [&](auto& drivers) {
        std::erase_if(drivers, [&](const auto& driver) {
            return !find_control(driver.target) && !find_setting(emitter, driver.target);
        });
    });
}

KeyedPose::KeyedPose(EmitterDesc& emitter, double time) : emitter_(emitter), time_(time) {
    // All own values are read before any is replaced, since "position" and "position.y" overlap.
    for (const AnimationDesc& animation : emitter.animation)
        if (const auto setting = find_setting(emitter, animation.target))
            std::copy_n(setting->address, setting->size(), held_.emplace_back(Held{animation.target}).own.begin());
    for (const AnimationDesc& animation : emitter.animation) {
        // Close to a key, an edit would replace that key, so its value is the one to show.
        const int key = key_at(animation, time);
        if (const auto setting = find_setting(emitter, animation.target))
            write_setting(*setting, animation.at(key < 0 ? time : animation.keys[key].time));
    }
    for (Held& held : held_)
        if (const auto setting = find_setting(emitter, held.target))
            std::copy_n(setting->address, setting->size(), held.posed.begin());
}

KeyedPose::~KeyedPose() {
    for (const Held& held : held_) {
        const std::optional<Setting> setting = find_setting(emitter_, held.target);
        if (!setting || std::equal(setting->address, setting->address + setting->size(), held.posed.begin())) continue;
        // A key holds one colour, so it takes whichever end of a colour range was changed.
        const bool first_kept =
            setting->size() > 4 && std::equal(held.posed.begin(), held.posed.begin() + 4, setting->address);
        for (AnimationDesc& animation : emitter_.animation)
            if (animation.target == held.target)
                insert_keyframe(animation, keyframe_from(*setting, setting->address + (first_kept ? 4 : 0), time_));
    }
    for (const Held& held : held_)
        if (const auto setting = find_setting(emitter_, held.target))
            std::copy_n(held.own.begin(), setting->size(), numbers_of(*setting).begin());
}

std::deque<KeyedPose> pose_emitters(EffectDesc& effect, std::span<const size_t> emitters,
                                    std::span<const double> times) {
    std::deque<KeyedPose> poses;
    for (const size_t emitter : emitters) poses.emplace_back(effect.emitters[emitter], times[emitter]);
    return poses;
}

bool key_exists(const EffectDesc& effect, const KeyRef& ref) {
    return ref.emitter < effect.emitters.size() && ref.animation < effect.emitters[ref.emitter].animation.size() &&
           ref.key < effect.emitters[ref.emitter].animation[ref.animation].keys.size();
}

Keyframe& keyframe_of(EffectDesc& effect, const KeyRef& ref) {
    return effect.emitters[ref.emitter].animation[ref.animation].keys[ref.key];
}

std::vector<KeyRef> shift_keys(EffectDesc& effect, std::vector<KeyRef> keys, double seconds, bool copy) {
    const auto animation_of = [&](const KeyRef& ref) -> AnimationDesc& {
        return effect.emitters[ref.emitter].animation[ref.animation];
    };
    std::sort(keys.begin(), keys.end());
    std::vector<Keyframe> moved;
    for (const KeyRef& ref : keys) {
        Keyframe& key = moved.emplace_back(keyframe_of(effect, ref));
        if (seconds != 0) key.time = static_cast<float>(round_to_resolution(key.time + seconds, key_time_resolution));
    }
    for (auto ref = keys.rbegin(); !copy && ref != keys.rend(); ++ref)
        animation_of(*ref).keys.erase(animation_of(*ref).keys.begin() + static_cast<ptrdiff_t>(ref->key));
    for (size_t i = 0; i < keys.size(); ++i)
        std::erase_if(animation_of(keys[i]).keys,
                      [&](const Keyframe& other) { return std::abs(other.time - moved[i].time) < same_key_seconds; });

    // In rising order of time, so that no insertion moves an earlier one.
    for (size_t i = 0; i < keys.size(); ++i) {
        Keyframes& list = animation_of(keys[i]).keys;
        const auto after =
            std::find_if(list.begin(), list.end(), [&](const Keyframe& other) { return other.time > moved[i].time; });
        keys[i].key = static_cast<size_t>(after - list.begin());
        list.insert(after, moved[i]);
    }
    return keys;
}

void remove_keys(EffectDesc& effect, std::vector<KeyRef> keys) {
    std::sort(keys.rbegin(), keys.rend());
    for (const KeyRef& ref : keys) remove_key(effect.emitters[ref.emitter], ref.animation, ref.key);
}

} // namespace hibana
