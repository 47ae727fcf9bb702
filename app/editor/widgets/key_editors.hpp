// Curves and gradients. Each has a strip that fits an inspector row, and an editor that opens below it:
// click to add a key, drag to move one, right-click to remove one.
#pragma once

#include "app/editor/widgets/widgets.hpp"
#include "core/preset/limits.hpp"

namespace hibana {

// True when clicked.
bool curve_strip(const std::string& name, const Curve& curve, const Param& param, float width, bool open);
bool gradient_strip(const std::string& name, const Gradient& gradient, float width, bool open);

void curve_editor(const std::string& name, Curve& curve, const Param& param, float width);
void gradient_editor(const std::string& name, Gradient& gradient, const Gradient& without_keys, float width);

// ---- For the two editors alone.

// Puts a key in its place in the order, and returns that.
template <class Key>
int insert_key(std::vector<Key>& keys, const Key& key) {
    const auto after = std::find_if(keys.begin(), keys.end(), [&](const Key& other) { return other.at > key.at; });
    const auto inserted = keys.insert(after, key);
    return static_cast<int>(inserted - keys.begin());
}

// After a key's `at` has changed: lets it pass its neighbours, and returns its new index.
template <class Key>
int reorder_key(std::vector<Key>& keys, int index) {
    for (; index > 0 && keys[index].at < keys[index - 1].at; --index) std::swap(keys[index], keys[index - 1]);
    for (; index + 1 < std::ssize(keys) && keys[index].at > keys[index + 1].at; ++index)
        std::swap(keys[index], keys[index + 1]);
    return index;
}

// The key under the pointer, or -1.
template <class Key, class PointOf>
int key_near_pointer(const std::vector<Key>& keys, const PointOf& point_of) {
    int nearest = -1;
    float reach = 9;
    for (int i = 0; i < std::ssize(keys); ++i) {
        const float distance = length(point_of(keys[i]) - ImGui::GetMousePos());
        if (distance >= reach) continue;
        nearest = i;
        reach = distance;
    }
    return nearest;
}

inline constexpr const char* key_editor_help = "Click to add a key, drag to move it, right-click to remove it.";

} // namespace hibana
