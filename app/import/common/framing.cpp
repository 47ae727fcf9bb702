#include "app/import/common/framing.hpp"

#include "app/import/common/numbers.hpp"
#include "core/api/effect_builder.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

constexpr int most_framed_particles = 1000;
constexpr size_t most_framed_corners = 6000; // of one batch
constexpr size_t most_weighed_marks = 100'000;
constexpr double longest_watch = 30; // seconds
constexpr int survey_samples = 32;
constexpr double stray_share = 0.005;       // of the particles, on each side, may fall outside the frame
constexpr double stray_corner_share = 0.02; // more, since textures rarely reach their corners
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

// Something that was seen: a sprite, or a triangle's corner.
struct Mark {
    glm::vec3 position; // in the camera's axes
    float size;
    float weight; // less for what is faint or tiny
    float brightness;
};

struct Survey {
    std::vector<Mark> seen;
    double fullest_time = 0;
    double empty_time = 0; // from when nothing more was seen
};

float distance_of(const Mark& mark) { return glm::length(mark.position); }

// Both return how much of the picture is covered.
double mark_sprites(const Instance& instance, std::vector<Mark>& marks) {
    double cover = 0;
    for (const hibana_particle& p : instance.particles()) {
        if (!(p.size > 0 && p.color[3] > 0)) continue;
        const Mark& mark = marks.emplace_back(Mark{glm::make_vec3(p.position), p.size, p.color[3] * p.size,
                                                   std::max({p.color[0], p.color[1], p.color[2]})});
        cover += mark.weight * (p.size + distance_of(mark)); // best once it has spread
    }
    return cover;
}

// Of as many of the batch's particles as keep within `most_framed_corners`, three to a triangle.
std::vector<hibana_vertex> triangle_corners(hibana_batch batch, const glm::mat4& view) {
    const glm::mat4 projection(1);
    hibana_triangles out;
    hibana_triangles_init(&out, sizeof out);
    const auto expand = [&] { hibana_batch_triangles(&batch, sizeof batch, &view[0].x, &projection[0].x, 1, &out); };
    for (expand(); out.index_count > most_framed_corners && batch.count > 1; expand()) batch.count /= 2;

    std::vector<hibana_vertex> vertices(out.vertex_capacity = out.vertex_count), corners;
    std::vector<uint32_t> indices(out.index_capacity = out.index_count);
    if (indices.empty()) return {};
    out.vertices = vertices.data();
    out.indices = indices.data();
    expand();
    const size_t stride = 3 * (indices.size() / most_framed_corners + 1);
    for (size_t first = 0; first < indices.size(); first += stride)
        for (size_t i = first; i < first + 3; ++i) corners.push_back(vertices[indices[i]]);
    return corners;
}

double mark_triangles(const Instance& instance, const glm::mat3& axes, std::vector<Mark>& marks) {
    const glm::mat4 view(glm::transpose(axes));
    DrawList list;
    list.build(instance);
    double cover = 0;
    for (uint32_t index = 0; index < list.size(); ++index) {
        const hibana_batch batch = list[index];
        const std::vector<hibana_vertex> corners = triangle_corners(batch, view);
        for (size_t first = 0; first < corners.size(); first += 3) {
            glm::vec3 at[3];
            glm::vec4 color(0);
            for (size_t i = 0; i < 3; ++i) {
                at[i] = glm::make_vec3(corners[first + i].position) * axes;
                color += glm::vec4(glm::make_vec4(corners[first + i].color)) / (3 * 255.0f);
            }
            const float side = std::sqrt(std::abs(glm::cross(at[1] - at[0], at[2] - at[0]).z));
            const float brightness = std::max({color.r, color.g, color.b});
            const float shown = batch.blend == HIBANA_BLEND_HAZE       ? 0.1f
                                : batch.blend == HIBANA_BLEND_ADDITIVE ? brightness
                                                                       : 1;
            const float weight = side * color.a * shown;
            if (!(weight > 0 && std::isfinite(weight))) continue;
            for (const glm::vec3& corner : at) marks.push_back({corner, 0, weight, brightness});
            cover += weight * side;
        }
    }
    return cover;
}

// Right, up and back. Built things are seen from one side, so that a beam along z does not come end on.
glm::mat3 camera_axes(const FramingHints& hints) {
    if (!hints.has_geometry) return glm::mat3(1);
    return glm::transpose(glm::mat3(glm::lookAt(glm::vec3(0.5f, 0.3f, 1), glm::vec3(0), glm::vec3(0, 1, 0))));
}

Survey watch(const EffectDesc& desc, double seconds, const FramingHints& hints) {
    Instance instance(build_effect(hints.has_geometry ? desc : thinned(desc)).effect);
    Survey survey;
    double fullest = 0;
    for (int sample = 1; sample <= survey_samples; ++sample) {
        const double time = seconds * sample / survey_samples;
        instance.seek(time);
        const double cover = hints.has_geometry ? mark_triangles(instance, camera_axes(hints), survey.seen)
                                                : mark_sprites(instance, survey.seen);
        if (cover > fullest) survey.fullest_time = time;
        if (cover > 0) survey.empty_time = time + seconds / survey_samples;
        fullest = std::max(fullest, cover);
    }
    return survey;
}

// The value of `measure` that this share of the marks' weight lies below.
template <class Measure>
double quantile(const Survey& survey, double share, Measure measure) {
    std::vector<std::pair<float, double>> weighted;
    double total = 0;
    const size_t stride = survey.seen.size() / most_weighed_marks * 6 + 1; // shares no factor with a quad's corners
    for (size_t i = 0; i < survey.seen.size(); i += stride)
        total += weighted.emplace_back(measure(survey.seen[i]), survey.seen[i].weight).second;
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
    const double sprite_size = quantile(survey, 0.5, [](const Mark& mark) { return mark.size; });
    return std::max({screen_size / 2, 12 * sprite_size, 1.2 * quantile(survey, 0.05, distance_of)});
}

// Rounded to a hundredth or less of the effect's size, which keeps the file readable.
glm::vec3 rounded(const glm::dvec3& point, double size) {
    const double step = std::pow(10, std::floor(std::log10(size)) - 2);
    const glm::dvec3 nearest = glm::round(point / step) * step;
    return {round_for_file(nearest.x), round_for_file(nearest.y), round_for_file(nearest.z)};
}

void aim_camera(const Survey& survey, const FramingHints& hints, CameraDesc& camera) {
    const double reach = useful_reach(survey, hints.screen_size);
    const double strays = hints.has_geometry ? stray_corner_share : stray_share;
    glm::dvec3 low(0), high(0);
    for (int axis = 0; axis < 3; ++axis) {
        const auto edge = [&](double share, float side) {
            const auto measure = [&](const Mark& mark) { return mark.position[axis] + side * mark.size / 2; };
            return std::clamp(quantile(survey, share, measure), -reach, reach);
        };
        low[axis] = edge(strays, -1);
        high[axis] = edge(1 - strays, 1);
    }
    const glm::dvec3 centre = (low + high) / 2.0, extent = high - low;
    const double size = std::max({extent.x, extent.y, 0.01}) * margin; // fits a square picture
    if (camera.projection == Projection::orthographic) {
        camera.target = rounded({centre.x, centre.y, 0}, size);
        camera.height = rounded(glm::dvec3(size), size).x;
        camera.position = {camera.target.x, camera.target.y, camera.height};
    } else {
        const double distance = size / 2 / std::tan(camera.fov * std::acos(-1.0) / 360);
        const glm::dmat3 axes = camera_axes(hints);
        const glm::dvec3 back = hints.has_geometry ? glm::dvec3(0, 0, std::max(distance, extent.z * 0.75))
                                                   : glm::normalize(glm::dvec3(0, 0.2, 1)) * distance;
        camera.target = rounded(axes * centre, size);
        camera.position = rounded(axes * (centre + back), size);
    }
}

float to_hundredths(double seconds) { return round_for_file(std::ceil(seconds * 100) / 100); }

} // namespace

bool frame_preview(EffectDesc& desc, const FramingHints& hints) {
    const bool endless = hints.endless;
    const double seconds = std::min(endless ? 2 * hints.seconds : hints.seconds, longest_watch);
    const Survey survey = watch(desc, seconds, hints);

    PreviewDesc& preview = desc.preview;
    if (desc.mode == EffectMode::flat) preview.camera.projection = Projection::orthographic;
    aim_camera(survey, hints, preview.camera);
    const bool ends_sooner = hints.has_geometry && !survey.seen.empty() && survey.empty_time < seconds;
    const double length = ends_sooner ? survey.empty_time : hints.has_geometry ? hints.seconds : seconds;
    preview.duration = endless ? std::max(preview.duration, to_hundredths(seconds)) : to_hundredths(length + 0.25);
    preview.poster_time = to_hundredths(endless ? std::min(hints.seconds, seconds) : survey.fullest_time);
    // What only darkens would not show on black.
    const double brightness = quantile(survey, 0.9, [](const Mark& mark) { return mark.brightness; });
    const auto only_darkens = [&](const EmitterDesc& emitter) {
        if (!emitter.enabled || emitter.draw == DrawAs::none) return true;
        return emitter.blend == Blend::multiply || emitter.blend == Blend::subtract ||
               (emitter.blend != Blend::additive && brightness < 0.15);
    };
    if (std::ranges::all_of(desc.emitters, only_darkens)) preview.background = {0.6f, 0.6f, 0.6f, 1};
    return !survey.seen.empty();
}

} // namespace hibana
