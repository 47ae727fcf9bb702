// Edits to an emitter's keyframes. A target is a setting's path within the emitter.
#pragma once

#include "core/preset/settings.hpp"

#include <compare>
#include <deque>

namespace hibana {

// The animations that drive this setting: its own, or those of its axes.
std::vector<size_t> animations_of(const EmitterDesc& emitter, std::string_view target);

// The index of the key at this time, to within half a frame, or -1.
int key_at(const AnimationDesc& animation, double time);

// Replaces the value of a key at the same time, if there is one. Returns the key's index, or -1 when there is no room.
int insert_keyframe(AnimationDesc& animation, Keyframe key);

// Adds a key that leaves the value at that time as it is. A setting that has no keys yet gets an animation.
void add_key(EmitterDesc& emitter, std::string_view target, double time);

// With the last key, the animation goes and the setting keeps that key's value.
void remove_key(EmitterDesc& emitter, size_t animation, size_t key);

// After an item has left a list, such as "forces": its drivers go, and those of later items follow theirs.
void retarget_after_removal(EmitterDesc& emitter, std::string_view list, size_t index);

// Drops keyframes, waves and bindings whose setting no longer exists.
void drop_stale_drivers(EmitterDesc& emitter);

// While this exists, each keyed setting holds its value at `time`, for a control to show and change. Afterwards it
// holds its own value again, and a change has become a key at that time.
class KeyedPose {
public:
    KeyedPose(EmitterDesc& emitter, double time); // the emitter must stay where it is
    ~KeyedPose();
    KeyedPose(const KeyedPose&) = delete;
    KeyedPose& operator=(const KeyedPose&) = delete;

    double time() const { return time_; }

private:
    using Numbers = std::array<float, 8>;
    struct Held {
        std::string target;
        Numbers own;
        Numbers posed;
    };

    EmitterDesc& emitter_;
    double time_;
    std::vector<Held> held_;
};

// `times` has an entry for each emitter of the effect.
std::deque<KeyedPose> pose_emitters(EffectDesc& effect, std::span<const size_t> emitters,
                                    std::span<const double> times);

struct KeyRef {
    size_t emitter = 0;
    size_t animation = 0;
    size_t key = 0;

    auto operator<=>(const KeyRef&) const = default;
};

bool key_exists(const EffectDesc& effect, const KeyRef& ref);
Keyframe& keyframe_of(EffectDesc& effect, const KeyRef& ref);

// Moves keys, or copies of them, by so many seconds. They replace keys that they land on. Returns where they are now.
std::vector<KeyRef> shift_keys(EffectDesc& effect, std::vector<KeyRef> keys, double seconds, bool copy = false);

void remove_keys(EffectDesc& effect, std::vector<KeyRef> keys);

} // namespace hibana
