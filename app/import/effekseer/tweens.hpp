// Effekseer's ways of changing a number over a particle's life, as tweens.
#pragma once

#include "app/import/effekseer/node.hpp"

namespace hibana::effekseer {

// A tween of any kind.
struct Change {
    Range start;
    std::optional<Range> end;
    Ease ease;
    Range speed, acceleration;
    Curve added;

    // Rounded for the file.
    template <TweenKind kind>
    operator TweenDesc<kind>() const;
};

// Of a group with StartSpeed and EndSpeed, or the Type of a named easing.
Ease ease_of(const Element& easing);

// In these, `axis` is "X", "Y", "Z", or empty for a single number, and `missing` is the default value.

// Position, velocity and acceleration. The first is called `position` in the file.
Change pva_change(const Element& pva, const std::string& position, const std::string& axis, float missing);

Change eased_change(Node& node, const Element& easing, const std::string& axis, float missing);

Change curved_change(Node& node, const Element& curve, const char* channel, float missing);

Range scaled(const Range& range, double factor);
glm::vec3 rounded(const glm::vec3& vector);

} // namespace hibana::effekseer
