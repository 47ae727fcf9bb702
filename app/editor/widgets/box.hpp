// Points and rectangles on the screen, in logical pixels.
#pragma once

#include "app/editor/widgets/imgui_versions.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) { return {a.x + b.x, a.y + b.y}; }
inline ImVec2 operator-(ImVec2 a, ImVec2 b) { return {a.x - b.x, a.y - b.y}; }
inline ImVec2 operator*(ImVec2 a, float factor) { return {a.x * factor, a.y * factor}; }
inline float dot(ImVec2 a, ImVec2 b) { return a.x * b.x + a.y * b.y; }
inline float length(ImVec2 a) { return std::sqrt(dot(a, a)); }

struct Box {
    ImVec2 min;
    ImVec2 max;

    static Box around(ImVec2 centre, float reach) {
        return {centre - ImVec2(reach, reach), centre + ImVec2(reach, reach)};
    }
    static Box of_last_item() { return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}; }

    float width() const { return max.x - min.x; }
    float height() const { return max.y - min.y; }
    ImVec2 size() const { return max - min; }
    ImVec2 at(float across, float down) const { return {min.x + across * width(), min.y + down * height()}; }
    ImVec2 centre() const { return at(0.5f, 0.5f); }
    bool contains(ImVec2 point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }

    // Never smaller than a pixel, so that it is safe to divide by.
    Box inset(float left, float top, float right, float bottom) const {
        const ImVec2 corner = min + ImVec2(left, top);
        return {corner, {std::max(corner.x + 1, max.x - right), std::max(corner.y + 1, max.y - bottom)}};
    }
    Box inset(float margin) const { return inset(margin, margin, margin, margin); }
};

} // namespace hibana
