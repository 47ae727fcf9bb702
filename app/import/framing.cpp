#include "app/import/converters.hpp"
#include "core/api/effect_builder.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr int most_particles = 1000;
constexpr double longest_watch = 30; // seconds
constexpr int looks = 32;
constexpr double stray_share = 0.005; // of the particles, on each side, may fall outside the frame
constexpr double margin = 1.1;

// The same effect with fewer particles and no image to load.
EffectDesc thinned(EffectDesc desc) {
    EmitterDesc& emitter = desc.emitters.front();
    emitter.texture = EmitterDesc().texture;
    const double share = std::min(1.0, double(most_particles) / emitter.capacity);
    emitter.capacity = std::min(emitter.capacity, most_particles);
    emitter.rate = float(std::min(emitter.rate * share, 60.0 * most_particles));
    for (BurstDesc& burst : emitter.bursts) burst.count = int(std::ceil(burst.count * share));
    return desc;
}

struct Survey {
    std::vector<float> low_edges[3];
    std::vector<float> high_edges[3];
    double fullest_time = 0;
    double brightness = 0; // the mean of the brightest channel

    void add(const hibana_particle& particle) {
        for (int axis = 0; axis < 3; ++axis) {
            low_edges[axis].push_back(particle.position[axis] - particle.size / 2);
            high_edges[axis].push_back(particle.position[axis] + particle.size / 2);
        }
        const double brightest = std::max({particle.color[0], particle.color[1], particle.color[2]});
        brightness += (brightest - brightness) / double(low_edges[0].size());
    }
};

Survey watch(const EffectDesc& desc, double seconds) {
    Instance instance(build_effect(thinned(desc)).effect);
    Survey survey;
    double fullest = 0;
    for (int look = 1; look <= looks; ++look) {
        const double time = seconds * look / looks;
        instance.seek(time);
        double cover = 0;
        for (const hibana_particle& particle : instance.particles()) {
            if (!(particle.size > 0)) continue;
            survey.add(particle);
            const double distance = std::hypot(particle.position[0], particle.position[1], particle.position[2]);
            cover += particle.color[3] * particle.size * (particle.size + distance); // best once it has spread
        }
        if (cover > fullest) survey.fullest_time = time;
        fullest = std::max(fullest, cover);
    }
    return survey;
}

float quantile(std::vector<float>& values, double share) {
    const auto place = values.begin() + std::lround(share * double(values.size() - 1));
    std::nth_element(values.begin(), place, values.end());
    return *place;
}

// Rounded to a hundredth or less of the effect's size, which keeps the file readable.
glm::vec3 rounded(const glm::dvec3& point, double size) {
    const double step = std::pow(10, std::floor(std::log10(size)) - 2);
    const glm::dvec3 near = glm::round(point / step) * step;
    return {tidy(near.x), tidy(near.y), tidy(near.z)};
}

void aim_camera(Survey& survey, CameraDesc& camera) {
    glm::dvec3 low(0), high(0);
    for (int axis = 0; axis < 3 && !survey.low_edges[0].empty(); ++axis) {
        low[axis] = quantile(survey.low_edges[axis], stray_share);
        high[axis] = quantile(survey.high_edges[axis], 1 - stray_share);
    }
    const glm::dvec3 centre = (low + high) / 2.0, extent = high - low;
    const double size = std::max({extent.x, extent.y, 0.01}) * margin; // fits a square picture
    if (camera.projection == Projection::orthographic) {
        camera.target = rounded({centre.x, centre.y, 0}, size);
        camera.height = rounded(glm::dvec3(size), size).x;
        camera.position = {camera.target.x, camera.target.y, camera.height};
    } else {
        const double distance = size / 2 / std::tan(camera.fov * std::acos(-1.0) / 360) + extent.z / 4;
        camera.target = rounded(centre, size);
        camera.position = rounded(centre + glm::normalize(glm::dvec3(0, 0.2, 1)) * distance, size);
    }
}

float to_hundredths(double seconds) { return tidy(std::ceil(seconds * 100) / 100); }

} // namespace

void frame_preview(EffectDesc& desc) {
    const EmitterDesc& emitter = desc.emitters.front();
    const bool endless = emitter.rate > 0 && emitter.duration == 0;
    const double life = std::max(emitter.lifetime.max, 0.05f);
    const double seconds = std::min(endless ? 2 * life : emitter.duration + life, longest_watch);
    Survey survey = watch(desc, seconds);

    PreviewDesc& preview = desc.preview;
    if (desc.mode == EffectMode::flat) preview.camera.projection = Projection::orthographic;
    aim_camera(survey, preview.camera);
    preview.duration = endless ? std::max(preview.duration, to_hundredths(seconds)) : to_hundredths(seconds + 0.25);
    preview.poster_time = to_hundredths(endless ? std::min(life, seconds) : survey.fullest_time);
    // What only darkens would not show on black.
    if (emitter.blend == Blend::multiply || (emitter.blend != Blend::additive && survey.brightness < 0.15))
        preview.background = {0.6f, 0.6f, 0.6f, 1};
}

} // namespace hibana
