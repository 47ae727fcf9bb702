#include "core/base/ease.hpp"

#include "core/base/math.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

// clang-format off
constexpr std::string_view names_of_eases[] = {
    "linear", "step", "smooth",
    "in_sine", "out_sine", "in_out_sine", "in_quad", "out_quad", "in_out_quad", "in_cubic", "out_cubic", "in_out_cubic",
    "in_quart", "out_quart", "in_out_quart", "in_quint", "out_quint", "in_out_quint", "in_expo", "out_expo", "in_out_expo",
    "in_circ", "out_circ", "in_out_circ", "in_back", "out_back", "in_out_back", "in_elastic", "out_elastic", "in_out_elastic",
    "in_bounce", "out_bounce", "in_out_bounce"};
// clang-format on
static_assert(std::size(names_of_eases) == static_cast<size_t>(EaseType::bezier));

// 2^(10 t - 10), lowered so that it starts at 0.
double doubling(double t) { return (exponential(t * 6.931471805599453) - 1) / 1023; }

double bounce_out(double t) {
    const auto arc = [&](double middle, double low) { return 7.5625 * (t - middle) * (t - middle) + low; };
    if (t < 1 / 2.75) return arc(0, 0);
    if (t < 2 / 2.75) return arc(1.5 / 2.75, 0.75);
    return t < 2.5 / 2.75 ? arc(2.25 / 2.75, 0.9375) : arc(2.625 / 2.75, 0.984375);
}

double ease_in(EaseType family, double t) {
    switch (family) {
    case EaseType::in_sine: return 1 - sin_cos_turns(t / 4).cos;
    case EaseType::in_quad: return t * t;
    case EaseType::in_cubic: return t * t * t;
    case EaseType::in_quart: return t * t * t * t;
    case EaseType::in_quint: return t * t * t * t * t;
    case EaseType::in_expo: return doubling(t);
    case EaseType::in_circ: return 1 - std::sqrt(1 - t * t);
    case EaseType::in_back: return t * t * (2.70158 * t - 1.70158);
    case EaseType::in_elastic: return doubling(t) * sin_cos_turns((t - 1) / 0.3).cos;
    default: return 1 - bounce_out(1 - t);
    }
}

double bezier_coordinate(double first, double second, double s) {
    return 3 * s * (1 - s) * ((1 - s) * first + s * second) + s * s * s;
}

// x never falls along the curve, so halving finds the point.
double bezier_ease(const std::array<float, 4>& handles, double t) {
    double s = 0.5;
    double step = 0.25;
    for (int i = 0; i < 28; ++i, step /= 2) s += bezier_coordinate(handles[0], handles[2], s) < t ? step : -step;
    return bezier_coordinate(handles[1], handles[3], s);
}

// A cubic through four evenly spaced points, or two halves where that strays too far.
void fit_cubics(const Ease& ease, double start, double width, std::vector<CurveRamp::Step>& steps) {
    const double base = ease.at(start);
    const auto rise = [&](double u) { return ease.at(start + u * width) - base; };
    const double a = rise(1.0 / 3), b = rise(2.0 / 3), c = rise(1);
    const double linear = 9 * a - 4.5 * b + c, square = -22.5 * a + 18 * b - 4.5 * c, cube = c - linear - square;
    double error = 0;
    for (const double u : {0.03, 0.15, 0.5, 0.85, 0.97})
        error = std::max(error, std::abs(u * (linear + u * (square + u * cube)) - rise(u)));
    if (error > 4e-4 && width > 0x1p-16) {
        fit_cubics(ease, start, width / 2, steps);
        return fit_cubics(ease, start + width / 2, width / 2, steps);
    }
    steps.push_back({float(start), float(1 / width), float(linear), float(square), float(cube)});
}

} // namespace

std::span<const std::string_view> ease_names() { return names_of_eases; }

double Ease::at(double t) const {
    if (!(t > 0)) return 0;
    if (t >= 1) return 1;
    switch (type) {
    case EaseType::linear: return t;
    case EaseType::step: return 0;
    case EaseType::smooth: return t * t * (3 - 2 * t);
    case EaseType::bezier: return bezier_ease(handles, t);
    default: break;
    }
    const int form = static_cast<int>(type) % 3;
    const auto family = static_cast<EaseType>(static_cast<int>(type) - form);
    if (form == 0) return ease_in(family, t);
    if (form == 1) return 1 - ease_in(family, 1 - t);
    return t < 0.5 ? ease_in(family, 2 * t) / 2 : 1 - ease_in(family, 2 - 2 * t) / 2;
}

CurveRamp Ease::ramp() const {
    if (type == EaseType::linear) return CurveRamp(Curve{{{0, 0}, {1, 1}}});
    if (type == EaseType::step) return CurveRamp(Curve{{{0.99999f, 0}, {0.99999f, 1}}});
    CurveRamp ramp;
    ramp.first = 0;
    ramp.smooth = true;
    fit_cubics(*this, 0, 1, ramp.steps);
    return ramp;
}

} // namespace hibana
