#include "app/import/common/numbers.hpp"

#include "core/preset/table.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

class Clamper {
public:
    explicit Clamper(const Interval& limits) : limits_(limits) {}

    std::optional<float> offender;

    void operator()(float* value) {
        const float inside = std::clamp(*value, float(limits_.min), float(limits_.max));
        if (inside != *value) offender = *value;
        *value = inside;
    }
    void operator()(Range* value) { each({&value->min, &value->max}); }
    void operator()(glm::vec2* value) { each({&value->x, &value->y}); }
    void operator()(glm::vec3* value) { each({&value->x, &value->y, &value->z}); }
    void operator()(ColorRange* value) {
        for (Color* end : {&value->from, &value->to}) each({&end->r, &end->g, &end->b, &end->a});
    }
    void operator()(Curve* value) {
        for (Curve::Key& key : value->keys) (*this)(&key.value);
    }
    void operator()(int* value) {
        const int inside = int(std::clamp<double>(*value, limits_.min, limits_.max));
        if (inside != *value) offender = float(*value);
        *value = inside;
    }
    template <class T>
    void operator()(std::optional<T>* value) {
        if (*value) (*this)(&**value);
    }
    // No other kind of value takes its numbers from a file.
    template <class T>
    void operator()(const T& /*value*/) {}

private:
    void each(std::initializer_list<float*> values) {
        for (float* value : values) (*this)(value);
    }

    Interval limits_;
};

} // namespace

void clamp_to_limits(EffectDesc& desc, std::vector<std::string>& warnings) {
    for_each_param(group_of(desc), [&](const Param& param, const Group& owner, const std::string& path) {
        Clamper clamper(param.limits);
        std::visit(clamper, param.in(owner.object));
        if (clamper.offender)
            warnings.push_back(fmt::format("{} would be {:g}, and is kept between {:g} and {:g}", path,
                                           *clamper.offender, param.limits.min, param.limits.max));
    });
}

std::optional<double> to_number(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    if (text.ends_with('f')) text.remove_suffix(1);
    double value = 0;
    const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
    // Within a float's range, no sum or product of a few settings overflows a double.
    if (error != std::errc() || end != text.data() + text.size() || !(std::abs(value) < 1e39)) return std::nullopt;
    return value;
}

float round_for_file(double value) {
    constexpr double negligible = 1e-12, huge = 1e30;
    if (!(std::abs(value) > negligible)) return 0;
    return float(*to_number(fmt::format("{:.6g}", std::clamp(value, -huge, huge))));
}

Range range_between(double a, double b) { return {round_for_file(std::min(a, b)), round_for_file(std::max(a, b))}; }

} // namespace hibana
