#include "core/desc/animation_desc.hpp"

#include "core/platform/assert.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {

std::array<float, 4> AnimationDesc::at(double time) const {
    HIBANA_ASSERT(!keys.empty());
    const double start = std::max(loop_start, keys.front().time), end = keys.back().time;
    if (loop && time >= end && end > start) time = start + std::fmod(time - end, end - start);

    // As a float, so that a key at 0.1 has been reached after a tenth of a second.
    const auto next = std::upper_bound(keys.begin(), keys.end(), static_cast<float>(time),
                                       [](float at, const Keyframe& key) { return at < key.time; });
    const Keyframe& from = next == keys.begin() ? *next : next[-1];
    const Keyframe& to = next == keys.end() ? from : *next;
    const double share = &from == &to ? 0 : from.ease.at((time - from.time) / (double{to.time} - from.time));
    std::array<float, 4> value{};
    for (size_t i = 0; i < value.size(); ++i)
        value[i] = static_cast<float>(from.component(i) + (double{to.component(i)} - from.component(i)) * share);
    return value;
}

std::optional<Control> find_control(std::string_view target) {
    const auto* found = std::find(std::begin(control_names), std::end(control_names), target);
    if (found == std::end(control_names)) return std::nullopt;
    return static_cast<Control>(found - std::begin(control_names));
}

} // namespace hibana
