#include "app/import/effekseer/tweens.hpp"

#include "app/import/common/numbers.hpp"
#include "app/import/effekseer/fcurve.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace hibana::effekseer {
namespace {

// The tens give the family, and the units say in, out or both.
Ease named_ease(int number) {
    using enum EaseType;
    constexpr EaseType families[] = {in_quad, in_cubic, in_quart, in_quint, in_back, in_bounce};
    if (number < 10 || number >= 70 || number % 10 > 2) return {};
    return {static_cast<EaseType>(static_cast<int>(families[number / 10 - 1]) + number % 10)};
}

// A third of the slope at one end, which a speed gives as degrees from the diagonal.
double handle_rise(const Element& speed) {
    return std::tan(glm::radians(45.0 + std::clamp(speed.integer(), -30, 30))) / 3;
}

glm::vec3 middle_vector(const Element& point, float missing, bool single) {
    if (single) return {middle_of(point.range(missing)), 0, 0};
    return {middle_of(point["X"].range(missing)), middle_of(point["Y"].range(missing)),
            middle_of(point["Z"].range(missing))};
}

// The natural cubic spline through three values, for t from 0 to 2. It stays level between equal ones.
float through_middle(float start, float middle, float end, float t) {
    const float edge = t < 1 ? start : end, from_edge = t < 1 ? t : 2 - t;
    if (edge == middle) return edge;
    const float bend = (start - 2 * middle + end) / 4;
    return edge + (middle - edge + bend * (from_edge * from_edge - 1)) * from_edge;
}

// The middle is reached after its share of the distance. The curve holds what that adds to the plain easing.
Curve detour_through_middle(const Element& easing, const Change& plain, const std::string& axis, float missing) {
    const auto point = [&](const char* name) { return middle_vector(easing[name], missing, axis.empty()); };
    const float first = glm::distance(point("Start"), point("Middle"));
    const float split =
        std::clamp(first / (first + glm::distance(point("Middle"), point("End")) + 1e-9f), 1e-3f, 0.999f);
    const float start = middle_of(plain.start), end = middle_of(*plain.end);
    const float middle = middle_of(easing["Middle"][axis].range(missing));
    return fit_curve([&](float life_share) {
        const auto eased = static_cast<float>(plain.ease.at(life_share));
        const float t = eased > split ? 1 + (eased - split) / (1 - split) : eased / split;
        return through_middle(start, middle, end, std::clamp(t, 0.0f, 2.0f)) - (start + (end - start) * eased);
    });
}

// A factor's curve multiplies, so the whole change goes into it, and the start keeps only the randomness.
FactorTween multiplied_by_curve(const Change& change) {
    const CurveRamp added(change.added, 0);
    const float start = middle_of(change.start), end = middle_of(change.end.value_or(change.start));
    FactorTween tween;
    tween.over_life =
        fit_curve([&](float t) { return start + (end - start) * static_cast<float>(change.ease.at(t)) + added.at(t); });
    float largest = 1e-6f;
    for (const Curve::Key& key : tween.over_life.keys) largest = std::max(largest, std::abs(key.value));
    const float spread = std::min(reach_of(change.start) / largest, 1.0f);
    tween.start = range_between(1 - spread, 1 + spread);
    return tween;
}

} // namespace

template <TweenKind kind>
Change::operator TweenDesc<kind>() const {
    if constexpr (kind == TweenKind::factor)
        if (!added.keys.empty()) return multiplied_by_curve(*this);
    TweenDesc<kind> tween{.start = scaled(start, 1),
                          .speed = scaled(speed, 1),
                          .acceleration = scaled(acceleration, 1),
                          .over_life = added};
    if (end && (*end != start || start.varies())) {
        tween.end = scaled(*end, 1);
        tween.ease = ease;
    }
    return tween;
}

template Change::operator LengthTween() const;
template Change::operator AngleTween() const;
template Change::operator FactorTween() const;

Ease ease_of(const Element& easing) {
    if (const int type = easing["Type"].integer(); type != 0) return named_ease(type);
    if (easing["StartSpeed"].integer() == 0 && easing["EndSpeed"].integer() == 0) return {};
    const auto short_number = [](double value) { return round_for_file(std::round(value * 1000) / 1000); };
    return {EaseType::bezier,
            {0.333f, short_number(handle_rise(easing["StartSpeed"])), 0.667f,
             short_number(1 - handle_rise(easing["EndSpeed"]))}};
}

Change pva_change(const Element& pva, const std::string& position, const std::string& axis, float missing) {
    return {.start = pva[position][axis].range(missing),
            .speed = scaled(pva["Velocity"][axis].range(), frames_per_second),
            .acceleration = scaled(pva["Acceleration"][axis].range(), frames_per_second * frames_per_second)};
}

Change eased_change(Node& node, const Element& easing, const std::string& axis, float missing) {
    Change change{easing["Start"][axis].range(missing), easing["End"][axis].range(missing), ease_of(easing)};
    if (easing["IsIndividualTypeEnabled"].flag())
        change.ease = named_ease(easing["Type" + (axis.empty() ? "_A" : axis)].integer());
    if (easing["IsRandomGroupEnabled"].flag()) node.lose("axes that share a random number each get their own");
    if (easing["IsMiddleEnabled"].flag()) {
        if (easing["Middle"][axis].range().varies()) node.lose("an easing's random middle point is put at its mean");
        change.added = detour_through_middle(easing, change, axis, missing);
    }
    return change;
}

Change curved_change(Node& node, const Element& curve, const char* channel, float missing) {
    const FCurve values(curve, channel, missing, middle_of(node.timing.life));
    if (values.depends_on_life() && node.timing.life.varies())
        node.lose("an F-curve in frames is stretched to fit each particle's random life");
    Change change{.start = values.offset(), .added = fit_curve([&](float t) { return values.at(t); })};
    if (const auto& keys = change.added.keys; keys.size() == 2 && keys[0].value == keys[1].value)
        return {Range(change.start.min + keys[0].value, change.start.max + keys[0].value)};
    return change;
}

Range scaled(const Range& range, double factor) { return range_between(range.min * factor, range.max * factor); }

glm::vec3 rounded(const glm::vec3& vector) {
    return {round_for_file(vector.x), round_for_file(vector.y), round_for_file(vector.z)};
}

} // namespace hibana::effekseer
