#include "app/import/effekseer/fcurve.hpp"

#include "app/import/common/numbers.hpp"
#include "core/preset/limits.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace hibana::effekseer {
namespace {

constexpr int fit_samples = 400;
constexpr float fit_tolerance = 0.004f; // of the function's range

glm::dvec2 on_bezier(const std::array<glm::dvec2, 4>& points, double t) {
    const double s = 1 - t;
    return s * s * (s * points[0] + 3 * t * points[1]) + t * t * (3 * s * points[2] + t * points[3]);
}

} // namespace

FCurve::FCurve(const Element& curve, const char* channel, float without_keys, float life)
    : without_keys_(without_keys), in_frames_(curve["Keys/Timeline"].choice(Timeline::percent) == Timeline::frames),
      life_(in_frames_ ? life : 100) {
    const Element keys = curve["Keys"][channel];
    step_ = std::max(keys["Sampling"].integer(10), 1);
    before_ = keys["StartType"].choice<Edge>();
    after_ = keys["EndType"].choice<Edge>();
    offset_ = range_between(keys["OffsetMin"].number(), keys["OffsetMax"].number());
    for (const Element key : keys.xml().children()) {
        if (!std::string_view(key.xml().name()).starts_with("Key")) continue;
        keys_.push_back({{key["Frame"].integer(), key["Value"].number()},
                         {key["LeftX"].number(), key["LeftY"].number()},
                         {key["RightX"].number(), key["RightY"].number()},
                         key["InterpolationType"].integer() == 1});
    }
    std::ranges::stable_sort(keys_, {}, [](const Key& key) { return key.place.x; });
}

double FCurve::exact_value(double frame) const {
    const auto next = std::ranges::upper_bound(keys_, frame, {}, [](const Key& key) { return key.place.x; });
    if (next == keys_.end()) return keys_.back().place.y;
    const Key &from = *(next - 1), &to = *next;
    const double length = to.place.x - from.place.x;
    if (from.linear || frame == from.place.x)
        return glm::mix(from.place.y, to.place.y, (frame - from.place.x) / length);

    // Handles that overlap in time are shortened together.
    const glm::dvec2 out = from.right - from.place, in = to.left - to.place;
    const double kept = length / std::max(std::abs(out.x) + std::abs(in.x), length);
    const std::array points{from.place, from.place + out * kept, to.place + in * kept, to.place};
    double low = 0, high = 1;
    for (int i = 0; i < 24; ++i) (on_bezier(points, (low + high) / 2).x < frame ? low : high) = (low + high) / 2;
    return on_bezier(points, low).y;
}

float FCurve::at(float life_share) const {
    if (keys_.empty()) return without_keys_;
    const double first = keys_.front().place.x, length = keys_.back().place.x - first;
    double frame = life_share * life_ - first;
    if (length == 0) return static_cast<float>(keys_.front().place.y);
    if (frame < 0 && before_ != Edge::hold)
        frame = before_ == Edge::loop ? length - std::fmod(-frame, length) : std::fmod(-frame, length);
    if (frame > length && after_ != Edge::hold)
        frame = after_ == Edge::loop ? std::fmod(frame, length) : length - std::fmod(frame, length);
    frame = std::clamp(frame, 0.0, length);

    const double earlier = std::floor(frame / step_) * step_, later = std::min(earlier + step_, length);
    const double share = later > earlier ? (frame - earlier) / (later - earlier) : 0;
    return static_cast<float>(glm::mix(exact_value(first + earlier), exact_value(first + later), share));
}

// Keeps adding the sample that lies farthest from the lines so far.
std::vector<float> turning_points(std::span<const LifeFunction> functions) {
    const auto share = [](int sample) { return static_cast<float>(sample) / fit_samples; };
    std::vector<std::array<float, fit_samples + 1>> channels(functions.size());
    float range = 0;
    for (size_t c = 0; c < functions.size(); ++c) {
        for (int i = 0; i <= fit_samples; ++i) channels[c][i] = functions[c](share(i));
        range = std::max(range, std::ranges::max(channels[c]) - std::ranges::min(channels[c]));
    }

    std::vector<int> kept{0, fit_samples};
    while (kept.size() < max_keys) {
        float worst = std::max(range * fit_tolerance, 1e-4f);
        int worst_at = 0;
        for (size_t k = 0; k + 1 < kept.size(); ++k)
            for (const auto& values : channels)
                for (int from = kept[k], to = kept[k + 1], i = from + 1; i < to; ++i) {
                    const float line = glm::mix(values[from], values[to], share(i - from) / share(to - from));
                    if (std::abs(values[i] - line) > worst) worst = std::abs(values[i] - line), worst_at = i;
                }
        if (worst_at == 0) break;
        kept.insert(std::ranges::upper_bound(kept, worst_at), worst_at);
    }
    std::vector<float> shares(kept.size());
    std::ranges::transform(kept, shares.begin(), share);
    return shares;
}

Curve fit_curve(const LifeFunction& function) {
    Curve curve;
    for (const float at : turning_points({&function, 1}))
        curve.keys.push_back({at, round_for_file(std::round(function(at) * 1e4) / 1e4)});
    return curve;
}

} // namespace hibana::effekseer
