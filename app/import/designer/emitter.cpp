#include "app/import/designer/emitter.hpp"

#include "app/import/common/numbers.hpp"
#include "app/import/common/single_emitter.hpp"
#include "core/preset/wording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace hibana {
namespace {

constexpr double frame_time = 1.0 / 60; // the original runtimes emit once a frame
constexpr double same_as_start = -1;    // Cocos's end size or radius

// A value, give or take its variance.
struct Varied {
    double value;
    double variance;

    Range times(double factor) const { return range_between((value - variance) * factor, (value + variance) * factor); }
};

// Starling keeps a texture's proportions, and Hibana's sprites are square. Returns how much wider it became.
double pad_to_square(SourceTexture& texture) {
    const Image& image = texture.image;
    const uint32_t side = std::max(image.width, image.height);
    const double widening = double(side) / image.width;
    if (image.width == image.height) return widening;
    Image square(side, side);
    for (uint32_t y = 0; y < image.height; ++y)
        std::copy_n(image.pixel(0, y), size_t{image.width} * 4,
                    square.pixel((side - image.width) / 2, y + (side - image.height) / 2));
    texture = {std::move(square)};
    return widening;
}

class DesignerConverter {
public:
    DesignerConverter(SourceSettings& settings, DesignerRuntime runtime, const ImportOptions& options)
        : settings_(settings), options_(options), scale_(options.scale), runtime_(runtime),
          cocos_(runtime == DesignerRuntime::cocos) {}

    EmitterDesc convert(std::optional<SourceTexture> texture) {
        // Where the emitter sat on the old editor's canvas is no part of the effect.
        settings_.ignore({"sourcePositionx", "sourcePositiony"});
        const double mode = settings_.number("emitterType");
        if (mode != 0 && mode != 1) settings_.fail("emitterType", "0 (gravity) or 1 (radius)");
        choose_orientation(mode == 1);

        convert_emission();
        convert_rotation();
        if (mode == 0) convert_gravity_mode();
        else convert_radius_mode();
        // Whichever mode's keys are still unread have no effect, and may hold junk.
        settings_.ignore({"speed", "speedVariance", "gravityx", "gravityy", "radialAcceleration", "radialAccelVariance",
                          "tangentialAcceleration", "tangentialAccelVariance", "sourcePositionVariancex",
                          "sourcePositionVariancey", "rotationIsDir", "maxRadius", "maxRadiusVariance", "minRadius",
                          "minRadiusVariance", "rotatePerSecond", "rotatePerSecondVariance"});
        convert_colors();
        convert_blending(settings_, runtime_, emitter_, texture ? &*texture : nullptr);
        const double widening = texture && runtime_ == DesignerRuntime::starling ? pad_to_square(*texture) : 1;
        if (texture) emitter_.texture = texture->data_uri();
        convert_sizes(scale_ * widening);
        emitter_.depth_test = false;
        return emitter_;
    }

private:
    Varied varied(const std::string& key, std::string_view variance_key = {}) {
        return {settings_.number(key),
                std::abs(settings_.number(variance_key.empty() ? key + "Variance" : std::string(variance_key)))};
    }

    void choose_orientation(bool radius_mode) {
        const double flag = settings_.number("yCoordFlipped", cocos_ ? 1 : 0);
        bool mirrored = options_.y_axis == YAxis::down;
        if (options_.y_axis == YAxis::automatic) {
            // Cocos's -1 turns gravity mode round on both axes, and mirrors radius mode.
            mirrored = cocos_ ? flag == -1 && radius_mode : flag != 1;
            half_turn_ = cocos_ && flag == -1 && !radius_mode;
        }
        y_sign_ = mirrored ? -1 : 1;
        rotation_sign_ = cocos_ || mirrored ? -1 : 1;
    }

    void convert_emission() {
        const Varied life = varied("particleLifespan");
        const double duration = settings_.number("duration", cocos_ ? 0 : -1);
        emitter_.capacity = convert_capacity(settings_);
        if (duration == 0) settings_.warn("the duration is 0 or missing, so emission lasts one frame");
        // The duration is looked at only after a whole frame's particles have been emitted.
        const double frames = duration < 0 ? HUGE_VAL : std::max(1.0, std::ceil(duration / frame_time - 1e-3));
        emitter_.duration = duration < 0 ? 0 : round_for_file(frames * frame_time);

        const double stated_rate = cocos_ ? settings_.number("emissionRate") : 0; // Cocos Creator writes it
        const double longest = life.value + life.variance;
        if (longest <= 0) {
            emitter_.lifetime = 0;
        } else if (life.value > 0 || stated_rate > 0) {
            emitter_.lifetime = life.times(1);
            emitter_.rate = round_for_file(stated_rate > 0 ? stated_rate : emitter_.capacity / life.value);
        } else {
            convert_zero_lifespan(longest, frames);
        }
    }

    // The rate is infinite: each frame refills the pool, and half of the new particles die unseen.
    void convert_zero_lifespan(double longest, double frames) {
        const int filled = int(std::lround(emitter_.capacity * (1 - std::pow(0.5, frames))));
        emitter_.lifetime = range_between(0, longest);
        emitter_.bursts = {{.count = std::max(filled, 1)}};
        if (frames > 1) emitter_.rate = round_for_file(emitter_.capacity / (longest / 2));
    }

    void convert_gravity_mode() {
        const double turned = half_turn_ ? -scale_ : scale_;
        const Varied angle = varied("angle");
        const double radians = std::fmod(angle.value * y_sign_ + (half_turn_ ? 180 : 0), 360) * std::numbers::pi / 180;
        emitter_.direction = {round_for_file(std::cos(radians)), round_for_file(std::sin(radians)), 0};
        emitter_.spread = round_for_file(std::min(angle.variance, 180.0));
        // Beyond 180 the fan overlaps itself, unevenly unless it closes another whole circle.
        if (angle.variance > 180 && std::abs(std::remainder(angle.variance, 180)) > 5)
            settings_.warn(fmt::format("angleVariance {:g} overlaps itself; particles leave evenly in all directions",
                                       angle.variance));
        emitter_.speed = varied("speed").times(scale_);
        emitter_.gravity = {round_for_file(settings_.number("gravityx") * turned),
                            round_for_file(settings_.number("gravityy") * turned * y_sign_), 0};
        emitter_.radial_acceleration = varied("radialAcceleration", "radialAccelVariance").times(turned);
        emitter_.tangential_acceleration =
            varied("tangentialAcceleration", "tangentialAccelVariance").times(turned * y_sign_);

        const auto extent = [&](std::string_view key) {
            return round_for_file(2 * std::abs(settings_.number(key)) * scale_);
        };
        const glm::vec3 box(extent("sourcePositionVariancex"), extent("sourcePositionVariancey"), 0);
        if (box != glm::vec3(0)) emitter_.shape = {.type = ShapeType::box, .size = box};
        if (settings_.number("rotationIsDir") != 0) turn_to_launch();
    }

    // The launch direction replaces the starting angle, and the change over life stays.
    void turn_to_launch() {
        const Varied start = varied("rotationStart"), end = varied("rotationEnd");
        const double offset = half_turn_ ? 180 : 0;
        const Varied change{offset + (end.value - start.value) * rotation_sign_,
                            std::hypot(start.variance, end.variance)};
        emitter_.rotate_to_launch = true;
        emitter_.rotation = float(offset);
        emitter_.rotation_end = unless_same(change.times(1), emitter_.rotation);
    }

    void convert_radius_mode() {
        const Varied angle = varied("angle"), end = varied("minRadius");
        OrbitDesc& orbit = emitter_.orbit;
        orbit.radius = varied("maxRadius").times(scale_);
        if (!cocos_ || end.value != same_as_start) orbit.radius_end = unless_same(end.times(scale_), orbit.radius);
        orbit.angle = Varied{std::fmod(angle.value * y_sign_ + 180, 360), angle.variance}.times(1); // 0 is on the left
        orbit.speed = varied("rotatePerSecond").times(y_sign_);
        if (!cocos_) emitter_.space = Space::local;
    }

    void convert_rotation() {
        emitter_.rotation = varied("rotationStart").times(rotation_sign_);
        emitter_.rotation_end = unless_same(varied("rotationEnd").times(rotation_sign_), emitter_.rotation);
    }

    void convert_sizes(double scale) {
        const auto floored = [&](const Varied& size) {
            const Range range = size.times(scale);
            return range.max > 0 ? range : Range(0);
        };
        const Varied end = varied("finishParticleSize");
        emitter_.size = floored(varied("startParticleSize"));
        if (!cocos_ || end.value != same_as_start) emitter_.size_end = unless_same(floored(end), emitter_.size);
    }

    ColorRange color(const std::string& key) {
        constexpr std::pair<const char*, float Color::*> channels[] = {
            {"Red", &Color::r}, {"Green", &Color::g}, {"Blue", &Color::b}, {"Alpha", &Color::a}};
        ColorRange result;
        for (const auto& [name, channel] : channels) {
            Range range = varied(key + name, key + "Variance" + name).times(1);
            if (cocos_ && !range.varies()) range = std::clamp(range.min, 0.0f, 1.0f);
            if (cocos_ && (range.min < 0 || range.max > 1)) emitter_.color_clamped = true;
            result.from.*channel = range.min;
            result.to.*channel = range.max;
        }
        return result;
    }

    void convert_colors() {
        emitter_.color = color("startColor");
        const ColorRange end = color("finishColor");
        emitter_.color_end = unless_same(end, emitter_.color);
        emitter_.color_per_channel = emitter_.color.varies() || end.varies();
    }

    // The two ends are drawn separately, so equal ranges that vary are not the same.
    template <class T>
    static std::optional<T> unless_same(const T& end, const T& start) {
        return end == start && !end.varies() ? std::nullopt : std::optional(end);
    }

    SourceSettings& settings_;
    const ImportOptions& options_;
    const double scale_;
    const DesignerRuntime runtime_;
    const bool cocos_;
    bool half_turn_ = false;
    double y_sign_ = 1;
    double rotation_sign_ = 1; // Starling and Cocos turn sprites clockwise
    EmitterDesc emitter_;
};

} // namespace

std::optional<SourceTexture> choose_texture(SourceFile& source, const std::string& name, TextureAttempt beside,
                                            TextureAttempt embedded) {
    if (beside.texture) {
        if (embedded.texture && embedded.texture->image != beside.texture->image)
            source.warn(fmt::format("the embedded texture differs from {} beside the file, which is used as in "
                                    "Cocos; move that away to get the embedded one",
                                    in_quotes(name)));
        if (!embedded.failure.empty()) source.warn(embedded.failure + "; " + in_quotes(name) + " is used");
        return std::move(beside.texture);
    }
    if (embedded.texture) {
        if (beside.exists) source.warn(beside.failure + "; the embedded one is used");
        return std::move(embedded.texture);
    }
    const bool both = !embedded.failure.empty() && !beside.failure.empty();
    warn_of_no_texture(source, embedded.failure + (both ? ", and " : "") + beside.failure);
    return std::nullopt;
}

Conversion convert_designer(SourceSettings& settings, DesignerRuntime runtime, std::optional<SourceTexture> texture,
                            const ImportOptions& options) {
    EmitterDesc emitter = DesignerConverter(settings, runtime, options).convert(std::move(texture));
    return single_emitter_effect(std::move(emitter), EffectMode::flat, settings, options);
}

} // namespace hibana
