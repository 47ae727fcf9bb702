#include "app/import/effekseer/colors.hpp"

#include "app/import/effekseer/fcurve.hpp"
#include "app/import/effekseer/tweens.hpp"
#include "core/preset/limits.hpp"

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/vec4.hpp>

#include <algorithm>
#include <cmath>

namespace hibana::effekseer {
namespace {

constexpr const char* channel_names[] = {"R", "G", "B", "A"};

Color as_color(const glm::vec4& v) { return rounded(Color{v.r, v.g, v.b, v.a}); }
glm::vec4 as_vector(const Color& color) { return {color.r, color.g, color.b, color.a}; }
glm::vec4 mean_color(const ColorRange& range) { return (as_vector(range.from) + as_vector(range.to)) / 2.0f; }

// Effekseer's hue goes round in 252 of its 255 steps.
glm::vec4 from_hsv(const glm::vec4& hsv) {
    const float sixths = std::min(hsv.x * 255 / 42, 6.0f);
    const glm::vec3 pure = glm::clamp(glm::abs(glm::mod(sixths + glm::vec3(0, 4, 2), 6.0f) - 3.0f) - 1.0f, 0.0f, 1.0f);
    return {glm::mix(glm::vec3(1), pure, hsv.y) * hsv.z, hsv.w};
}

ColorRange channel_ranges(const Element& random, float missing_alpha) {
    glm::vec4 low{}, high{};
    for (int i = 0; i < 4; ++i) {
        const Range range = random[channel_names[i]].range(i == 3 ? missing_alpha * 255 : 255);
        low[i] = range.min / 255;
        high[i] = range.max / 255;
    }
    return {as_color(low), as_color(high)};
}

// The ranges of red, green and blue with the same means and deviations as these of hue, saturation and value.
ColorRange rgb_ranges(const ColorRange& hsv) {
    constexpr int steps = 12;
    glm::vec4 sum(0), squares(0);
    for (int i = 0; i < steps * steps * steps; ++i) {
        const glm::ivec4 cell(i % steps, i / steps % steps, i / (steps * steps), i % steps);
        const glm::vec4 share = (glm::vec4(cell) + 0.5f) / float{steps};
        const glm::vec4 rgb = from_hsv(glm::mix(as_vector(hsv.from), as_vector(hsv.to), share));
        sum += rgb;
        squares += rgb * rgb;
    }
    const glm::vec4 mean = sum / float{steps * steps * steps};
    const glm::vec4 variance = glm::max(squares / float{steps * steps * steps} - mean * mean - 1e-4f, 0.0f);
    const glm::vec4 reach = glm::min(glm::sqrt(3.0f * variance), glm::min(mean, 1.0f - mean));
    return {as_color(mean - reach), as_color(mean + reach)};
}

Gradient fit_gradient(const std::function<glm::vec4(float)>& color_at) {
    const auto channel = [&](int i) {
        return [&color_at, i](float t) { return glm::clamp(color_at(t)[i], 0.0f, 1.0f); };
    };
    const LifeFunction channels[] = {channel(0), channel(1), channel(2), channel(3)};
    Gradient gradient;
    for (const float at : turning_points(channels)) gradient.keys.push_back({at, as_color(color_at(at))});
    return gradient;
}

Paint tweened_paint(Node& node, ColorTween tween, bool in_hsv) {
    const bool varies = tween.start.varies() || (tween.end && tween.end->varies());
    if (in_hsv && tween.end && !varies)
        return {.over_life = fit_gradient([&](float t) {
                    const auto eased = static_cast<float>(std::clamp(tween.ease.at(t), 0.0, 1.0));
                    return from_hsv(glm::mix(as_vector(tween.start.from), as_vector(tween.end->from), eased));
                })};
    if (in_hsv) {
        if (varies) node.lose("random hues become ranges of red, green and blue");
        tween.start = rgb_ranges(tween.start);
        if (tween.end) tween.end = rgb_ranges(*tween.end);
    }
    if (!varies && tween.end == tween.start) tween = {tween.start};
    return {.tween = tween, .per_channel = varies};
}

Paint curved_paint(Node& node, const Element& curve) {
    std::vector<FCurve> channels;
    for (const char* name : channel_names) {
        const FCurve& added = channels.emplace_back(curve, name, 255, middle_of(node.timing.life));
        if (added.offset().varies()) node.lose("a colour curve's random offset is put at its mean");
    }
    return {.over_life = fit_gradient([&](float t) {
                glm::vec4 color;
                for (int i = 0; i < 4; ++i) color[i] = (channels[i].at(t) + middle_of(channels[i].offset())) / 255;
                return color;
            })};
}

Paint gradient_paint(const Element& gradient) {
    const auto ramp = [&](const char* markers, const char* key, bool intense) {
        Curve curve;
        for (const Element marker : gradient[markers].xml().children())
            if (curve.keys.size() < max_keys)
                curve.keys.push_back({marker["Position"].number(),
                                      marker[key].number(1) * (intense ? marker["Intensity"].number(1) : 1)});
        std::ranges::stable_sort(curve.keys, {}, &Curve::Key::at);
        return CurveRamp(curve);
    };
    const CurveRamp red = ramp("ColorMarkers", "ColorR", true), green = ramp("ColorMarkers", "ColorG", true),
                    blue = ramp("ColorMarkers", "ColorB", true), alpha = ramp("AlphaMarkers", "Alpha", false);
    return {.over_life =
                fit_gradient([&](float t) { return glm::vec4(red.at(t), green.at(t), blue.at(t), alpha.at(t)); })};
}

// `prefix` leads from `owner` to each form.
Paint paint_of(Node& node, Coloring type, const Element& owner, const std::string& prefix, float missing_alpha) {
    const auto in_hsv = [](const Element& random) { return random["ColorSpace"].integer() == 1; };
    const Element random = owner[prefix + "Random"], easing = owner[prefix + "Easing"];
    switch (type) {
    case Coloring::random: return tweened_paint(node, {channel_ranges(random, missing_alpha)}, in_hsv(random));
    case Coloring::easing:
        return tweened_paint(node,
                             {channel_ranges(easing["Start"], 1), channel_ranges(easing["End"], 1), ease_of(easing)},
                             in_hsv(easing["Start"]));
    case Coloring::curve: return curved_paint(node, owner[prefix + "FCurve/FCurve"]);
    case Coloring::gradient: return gradient_paint(owner[prefix + "Gradient"]);
    case Coloring::fixed: break;
    }
    const Color color = fixed_color(owner[prefix + "Fixed"], missing_alpha);
    return {{{color, color}}};
}

} // namespace

Color Paint::mean_at(float life_share) const {
    if (!over_life.keys.empty()) return rounded(GradientRamp(over_life).at(life_share));
    return as_color(glm::mix(mean_color(tween.start), mean_color(tween.end.value_or(tween.start)),
                             static_cast<float>(tween.ease.at(life_share))));
}

Color fixed_color(const Element& color, float missing_alpha) { return channel_ranges(color, missing_alpha).from; }

Paint grouped_paint(Node& node, const Element& group) {
    return paint_of(node, group["Type"].choice<Coloring>(), group, "", 1);
}

Paint named_paint(Node& node, const Element& owner, const std::string& name, float missing_alpha) {
    return paint_of(node, owner[name].choice<Coloring>(), owner, name + '_', missing_alpha);
}

void paint_particles(const Paint& paint, EmitterDesc& emitter) {
    emitter.color = paint.tween.start;
    emitter.color_end = paint.tween.end;
    emitter.color_ease = paint.tween.ease;
    emitter.color_per_channel = paint.per_channel;
    emitter.color_over_life = paint.over_life;
}

Color rounded(const Color& color) {
    const auto level = [](float value) { return std::round(std::clamp(value, 0.0f, 1.0f) * 255) / 255; };
    return {level(color.r), level(color.g), level(color.b), level(color.a)};
}

} // namespace hibana::effekseer
