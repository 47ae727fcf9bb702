// Motion that is authored over a particle's life, and what a child takes from its parent.
// core/preset/motion_tables.cpp explains each member.
#pragma once

#include "core/base/ease.hpp"

#include <glm/vec3.hpp>

#include <optional>
#include <string>

namespace hibana {

enum class TweenKind : uint8_t { length, angle, factor };

// A number over a particle's life: start eased to end, plus speed * age + acceleration * age^2 / 2.
// The curve multiplies a factor, and is added to a length or an angle.
template <TweenKind kind>
struct TweenDesc {
    Range start = kind == TweenKind::factor ? 1 : 0;
    std::optional<Range> end;
    Ease ease;
    Range speed = 0;
    Range acceleration = 0;
    Curve over_life;

    bool operator==(const TweenDesc&) const = default;
};

using LengthTween = TweenDesc<TweenKind::length>;
using AngleTween = TweenDesc<TweenKind::angle>;
using FactorTween = TweenDesc<TweenKind::factor>;

// Added to the simulated position, along the axes that the particle was born with.
struct OffsetDesc {
    LengthTween x, y, z;

    bool operator==(const OffsetDesc&) const = default;
};

enum class Align : uint8_t { none, launch, outward, velocity };
enum class RotationOrder : uint8_t { xyz, xzy, yxz, yzx, zxy, zyx };

// Turns about x, y and z in `order`, then by `angle` about `axis`, then as `align` says.
struct OrientationDesc {
    AngleTween x, y, z;
    RotationOrder order = RotationOrder::xyz;
    AngleTween angle;
    glm::vec3 axis{0, 1, 0};
    float axis_spread = 0;
    Align align = Align::none; // where the particle's +y points

    bool operator==(const OrientationDesc&) const = default;
};

struct ScaleDesc {
    FactorTween all, x, y, z;

    bool operator==(const ScaleDesc&) const = default;
};

struct PathPointDesc {
    glm::vec3 position{0, 0, 0};

    bool operator==(const PathPointDesc&) const = default;
};

// Added to the position as an offset is, from the first point at birth to the last at death.
struct PathDesc {
    std::vector<PathPointDesc> points;
    bool smooth = true;
    Ease ease;

    bool operator==(const PathDesc&) const = default;
};

// Blends the simulated position into a point parameter, which is reached at death.
struct TargetDesc {
    std::string point; // empty for no target
    Ease ease;

    bool operator==(const TargetDesc&) const = default;
};

// Turns and stretches an emitter or a group about its position.
struct TransformDesc {
    glm::vec3 rotation{0, 0, 0};
    glm::vec3 scale{1, 1, 1};

    bool operator==(const TransformDesc&) const = default;
};

enum class Inherit : uint8_t { never, birth, always };

struct InheritDesc {
    Inherit position = Inherit::always;
    Inherit rotation = Inherit::always;
    Inherit scale = Inherit::always;
    Inherit size = Inherit::never;
    Inherit color = Inherit::never;
    float velocity = 0;
    bool end = false;

    bool operator==(const InheritDesc&) const = default;
};

} // namespace hibana
