// Easings: ways to go from 0 to 1 as t does.
#pragma once

#include "core/base/ramp.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace hibana {

// From `in_sine` on, each family has its in, out and in-out forms in that order.
// clang-format off
enum class EaseType : uint8_t {
    linear, step, smooth,
    in_sine, out_sine, in_out_sine, in_quad, out_quad, in_out_quad, in_cubic, out_cubic, in_out_cubic,
    in_quart, out_quart, in_out_quart, in_quint, out_quint, in_out_quint, in_expo, out_expo, in_out_expo,
    in_circ, out_circ, in_out_circ, in_back, out_back, in_out_back, in_elastic, out_elastic, in_out_elastic,
    in_bounce, out_bounce, in_out_bounce,
    bezier
};
// clang-format on

// In the order of EaseType. A Bézier has no name: it is written as its handles.
std::span<const std::string_view> ease_names();

inline constexpr float ease_handle_limit = 100; // of a handle's y; its x lies between 0 and 1

struct Ease {
    EaseType type = EaseType::linear;
    std::array<float, 4> handles{}; // a Bézier's x1, y1, x2 and y2, as in CSS; otherwise zero

    double at(double t) const;

    // The same within 0.001, as cubic pieces for vector code.
    CurveRamp ramp() const;

    bool operator==(const Ease&) const = default;
};

} // namespace hibana
