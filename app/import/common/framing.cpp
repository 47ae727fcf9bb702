#include "app/import/common/framing.hpp"

#include "app/import/common/numbers.hpp"
#include "core/api/effect_builder.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr int most_framed_particles = 1000;
constexpr double longest_watch = 30; // seconds
constexpr int survey_samples = 32;
constexpr double stray_share = 0.005; // of the particles, on each side, may fall outside the frame
constexpr double margin = 1.15;

// The same effect with fewer particles.
EffectDesc thinned(EffectDesc desc) {
    for (EmitterDesc& emitter : desc.emitters) {
        const double share = std::min(1.0, double(most_framed_particles) / emitter.capacity);
        emitter.capacity = std::min(emitter.capacity, most_framed_particles);
        emitter.rate = float(std::min(emitter.rate * share, 60.0 * most_framed_particles));
        for (BurstDesc& burst : emitter.bursts) burst.count = int(std::ceil(burst.count * share));
    }
    return desc;
}

struct Survey {
    std::vector<hibana_particle> seen;
    double fullest_time = 0;
};

float distance_of(const hibana_particle& p) { return std::hypot(p.position[0], p.position[1], p.position[2]); }

Survey watch(const EffectDesc& desc, double seconds) {
    Instance instance(build_effect(thinned(desc)).effect);
    Survey survey;
    double fullest = 0;
    for (int sample = 1; sample <= survey_samples; ++sample) {
        const double time = seconds * sample / survey_samples;
        instance.seek(time);
        double cover = 0;
        for (const hibana_particle& particle : instance.particles()) {
            if (!(particle.size > 0 && particle.color[3] > 0)) continue;
            survey.seen.push_back(particle);
            cover +=
                particle.color[3] * particle.size * (particle.size + distance_of(particle)); // best once it has spread
        }
        if (cover > fullest) survey.fullest_time = time;
        fullest = std::max(fullest, cover);
    }
    return survey;
}

// The value of `measure` that this share of the particles lies below. Faint and tiny ones count for less.
template <class Measure>
double quantile(const Survey& survey, double share, Measure measure) {
    std::vector<std::pair<float, double>> weighted;
    double total = 0;
    for (const hibana_particle& particle : survey.seen)
        total += weighted.emplace_back(measure(particle), double(particle.color[3]) * particle.size).second;
    std::ranges::sort(weighted);
    double below = 0;
    for (const auto& [value, weight] : weighted)
        if ((below += weight) >= share * total) return value;
    return 0;
}

// Some effects fling particles far past the screen that they were made for, and would be specks if all
// were shown. This is how far from the emitter is worth looking.
double useful_reach(const Survey& survey, double screen_size) {
    if (screen_size == 0) return HUGE_VAL;
    const double sprite_size = quantile(survey, 0.5, [](const hibana_particle& p) { return p.size; });
    return std::max({screen_size / 2, 12 * sprite_size, 1.2 * quantile(survey, 0.05, distance_of)});
}

// Rounded to a hundredth or less of the effect's size, which keeps the file readable.
glm::vec3 rounded(const glm::dvec3& point, double size) {
    const double step = std::pow(10, std::floor(std::log10(size)) - 2);
    const glm::dvec3 nearest = glm::round(point / step) * step;
    return {round_for_file(nearest.x), round_for_file(nearest.y), round_for_file(nearest.z)};
}

void aim_camera(const Survey& survey, double reach, CameraDesc& camera) {
    glm::dvec3 low(0), high(0);
    for (int axis = 0; axis < 3; ++axis) {
        const auto edge = [&](double share, float side) {
            const auto measure = [&](const hibana_particle& p) { return p.position[axis] + side * p.size / 2; };
            return std::clamp(quantile(survey, share, measure), -reach, reach);
        };
        low[axis] = edge(stray_share, -1);
        high[axis] = edge(1 - stray_share, 1);
    }
    const glm::dvec3 centre = (low + high) / 2.0, extent = high - low;
    const double size = std::max({extent.x, extent.y, 0.01}) * margin; // fits a square picture
    if (camera.projection == Projection::orthographic) {
        camera.target = rounded({centre.x, centre.y, 0}, size);
        camera.height = rounded(glm::dvec3(size), size).x;
        camera.position = {camera.target.x, camera.target.y, camera.height};
    } else {
        const double distance = size / 2 / std::tan(camera.fov * std::acos(-1.0) / 360);
        camera.target = rounded(centre, size);
        camera.position = rounded(centre + glm::normalize(glm::dvec3(0, 0.2, 1)) * distance, size);
    }
}

float to_hundredths(double seconds) { return round_for_file(std::ceil(seconds * 100) / 100); }

} // namespace

bool frame_preview(EffectDesc& desc, const FramingHints& hints) {
    const bool endless = hints.endless;
    const double seconds = std::min(endless ? 2 * hints.seconds : hints.seconds, longest_watch);
    const Survey survey = watch(desc, seconds);

    PreviewDesc& preview = desc.preview;
    if (desc.mode == EffectMode::flat) preview.camera.projection = Projection::orthographic;
    aim_camera(survey, useful_reach(survey, hints.screen_size), preview.camera);
    preview.duration = endless ? std::max(preview.duration, to_hundredths(seconds)) : to_hundredths(seconds + 0.25);
    preview.poster_time = to_hundredths(endless ? std::min(hints.seconds, seconds) : survey.fullest_time);
    // What only darkens would not show on black.
    const double brightness = quantile(survey, 0.9, [](const hibana_particle& p) {
        return std::max({p.color[0], p.color[1], p.color[2]});
    });
    const auto only_darkens = [&](const EmitterDesc& emitter) {
        return emitter.blend == Blend::multiply || (emitter.blend != Blend::additive && brightness < 0.15);
    };
    if (std::ranges::all_of(desc.emitters, only_darkens)) preview.background = {0.6f, 0.6f, 0.6f, 1};
    return !survey.seen.empty();
}

} // namespace hibana
