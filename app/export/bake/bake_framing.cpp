// Geometry alone frames loosely, since most of a glow's square is empty and faded particles are still
// there. So it only aims a small trial drawing of every frame, and the lit pixels decide.
#include "app/export/bake/bake_framing.hpp"

#include "app/preview/pixel_grid.hpp"
#include "core/draw/camera.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <limits>
#include <utility>

namespace hibana {
namespace {

constexpr int trial_side = 192;
constexpr double nearest_share = 0.35; // of the distance to the target: nearer particles would dwarf the rest
constexpr double bloom_room = 1.25;

// Part of the camera's square picture, in which the whole runs from -1 to 1.
struct Box {
    glm::dvec2 min{std::numeric_limits<double>::infinity()};
    glm::dvec2 max{-std::numeric_limits<double>::infinity()};

    bool empty() const { return min.x > max.x; }
    glm::dvec2 size() const { return max - min; }
    glm::dvec2 centre() const { return (min + max) / 2.0; }
    void add(glm::dvec2 point) { add(Box{point, point}); }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }
    Box scaled(double factor) const { return around(centre(), size() * factor); }
    static Box around(glm::dvec2 centre, glm::dvec2 size) { return {centre - size / 2.0, centre + size / 2.0}; }
};

struct Extent {
    Box corners;               // with sprites that are sized in pixels counted as points
    Box centres;               // of particles, however thin: a trial drawing can miss those
    double pixel_reach = 0;    // of sprites sized in pixels, from their centres
    double nearest = INFINITY; // distance in front of the camera
};

glm::dvec2 project(const glm::mat4& matrix, float x, float y, float z) {
    const glm::vec4 clip = matrix * glm::vec4(x, y, z, 1);
    return glm::dvec2(clip) / static_cast<double>(clip.w);
}

void add_batch(Extent& extent, const DrawList& list, uint32_t index, const CameraDesc& camera) {
    // In a viewport this high, anything sized in pixels shrinks to a point.
    constexpr float vast = 1e8f, unit_height = 2;
    const glm::mat4 view = view_matrix(camera), projection = projection_matrix(camera, 1), both = projection * view;
    const hibana_batch batch = list[index];
    std::vector<hibana_vertex> vertices, in_pixels;
    hibana_status status = list.triangles(index, view, projection, vast, vertices);
    if (!status && batch.size_in_pixels) status = list.triangles(index, view, projection, unit_height, in_pixels);
    if (status) throw InputError(hibana_status_message(status));

    for (size_t i = 0; i < vertices.size(); ++i) {
        const auto [x, y, z] = vertices[i].position;
        extent.nearest = std::min<double>(extent.nearest, -(view * glm::vec4(x, y, z, 1)).z);
        const glm::dvec2 corner = project(both, x, y, z);
        extent.corners.add(corner);
        if (in_pixels.empty() || batch.geometry == HIBANA_GEOMETRY_GROUND) continue;
        const float* far = in_pixels[i].position;
        const glm::dvec2 reach = glm::abs(project(both, far[0], far[1], far[2]) - corner);
        extent.pixel_reach = std::max({extent.pixel_reach, reach.x, reach.y});
    }
    constexpr uint8_t faint = 8;
    for (size_t i = 0; i < batch.count; ++i)
        if (batch.color[4 * i + 3] > faint) extent.centres.add(project(both, batch.x[i], batch.y[i], batch.z[i]));
}

Extent measure(const BakePlan& plan, const CameraDesc& camera, const ExportJob& job) {
    BakePlayer player(plan, job);
    DrawList list;
    Extent extent;
    for (uint32_t frame = 0; frame < plan.frames; ++frame) {
        job.report(static_cast<double>(frame) / plan.frames);
        player.show(plan.time_of(frame));
        if (const hibana_status status = list.build(player.instance())) throw InputError(hibana_status_message(status));
        for (uint32_t i = 0; i < list.size(); ++i) add_batch(extent, list, i, camera);
    }
    return extent;
}

// Returns false if the camera is well placed as it is.
bool back_away(CameraDesc& camera, double nearest) {
    const double distance = glm::distance(camera.position, camera.target);
    if (camera.projection == Projection::orthographic || nearest > distance * nearest_share) return false;
    const glm::mat4 view = view_matrix(camera);
    const glm::vec3 back(view[0][2], view[1][2], view[2][2]);
    const double reach = std::max(distance - nearest, 1e-3); // of the effect, from the target towards the camera
    camera.position = camera.target + back * static_cast<float>(reach / (1 - nearest_share));
    return true;
}

// Grows the box to the frame's shape, with `margin` pixels to spare on each side.
Box fit(const Box& box, glm::dvec2 frame, double margin) {
    constexpr double smallest = 1e-3;
    const glm::dvec2 per_pixel = glm::max(box.size(), smallest) / (frame - 2 * margin);
    return Box::around(box.centre(), frame * std::max(per_pixel.x, per_pixel.y));
}

Shot shot_of(const CameraDesc& camera, const Box& box) {
    glm::dmat4 crop(1);
    for (int axis = 0; axis < 2; ++axis) {
        crop[axis][axis] = 2 / box.size()[axis];
        crop[3][axis] = -box.centre()[axis] * crop[axis][axis];
    }
    return {camera, glm::mat4(crop * glm::dmat4(projection_matrix(camera, 1)))};
}

// In pixels from the top left.
void add_lit_pixels(Box& lit, const Image& image) {
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            const uint8_t* pixel = image.pixel(x, y);
            if (pixel[0] | pixel[1] | pixel[2] | pixel[3]) lit.add(glm::dvec2(x + 0.5, y + 0.5));
        }
    }
}

// A shot that is tried on all frames, small, to see what part of it they light.
struct Trial {
    const BakePlan& plan;
    SceneRenderer& renderer;
    glm::dvec2 frame;

    Box lit_part(const PreviewDesc& preview, const Box& box, const ExportJob& job) const {
        const double scale = trial_side / std::max(frame.x, frame.y);
        const glm::ivec2 size = glm::ceil(frame * scale);
        const SceneOptions options{.width = size.x, .height = size.y, .transparent = true, .pixel_scale = float(scale)};
        BakePlayer player(plan, job);
        Box pixels;
        for (uint32_t i = 0; i < plan.frames; ++i) {
            job.report(static_cast<double>(i) / plan.frames);
            player.show(plan.time_of(i));
            add_lit_pixels(pixels, draw_shot(renderer, player, preview, shot_of(preview.camera, box), options));
        }
        if (pixels.empty()) return box;
        Box lit;
        for (const glm::dvec2 corner : {pixels.min - 1.0, pixels.max + 1.0})
            lit.add(box.min + box.size() * glm::dvec2(corner.x / size.x, 1 - corner.y / size.y));
        return lit;
    }
};

// From the tightest to the widest; none if nothing is ever drawn. May move the camera.
std::vector<Box> boxes_round_effect(const Trial& trial, CameraDesc& camera, const ExportJob& job) {
    Extent extent = measure(trial.plan, camera, job.part(0, 0.1));
    if (extent.corners.empty()) return {};
    if (back_away(camera, extent.nearest)) extent = measure(trial.plan, camera, job.part(0.1, 0.2));

    const double shorter = std::min(trial.frame.x, trial.frame.y), margin = std::min(1.5, shorter / 8);
    const double least = std::round(2 * (extent.pixel_reach + margin)) + 1;
    if (extent.pixel_reach > 0 && shorter < least)
        throw BadSettings(fmt::format("the effect has sprites sized in pixels, which need frames at least {} pixels "
                                      "wide and high; make them larger, or frame by the camera",
                                      least));
    const Box loose = fit(extent.corners, trial.frame, extent.pixel_reach + margin);

    PreviewDesc preview = trial.plan.desc.preview;
    preview.camera = camera;
    const float bloom = std::exchange(preview.bloom.strength, 0);
    Box lit = trial.lit_part(preview, loose, job.part(0.2, bloom > 0 ? 0.6 : 1));
    lit.add(extent.centres);
    Box tight = fit(lit, trial.frame, margin);
    if (tight.size().x > loose.size().x) tight = loose;

    // Bloom reaches a share of the picture, so it can only be measured once the picture is about right.
    if (bloom > 0) {
        preview.bloom.strength = bloom;
        lit.add(trial.lit_part(preview, tight.scaled(bloom_room), job.part(0.6, 1)));
        tight = fit(lit, trial.frame, margin);
    }
    Box both = tight;
    both.add(loose);
    return {tight, tight.scaled(1.1), tight.scaled(1.25), fit(both, trial.frame, 0).scaled(bloom > 0 ? 1.5 : 1)};
}

} // namespace

glm::dvec2 Shot::pivot() const {
    const glm::vec4 clip = projection * view_matrix(camera)[3];
    return clip.w > 0 ? glm::dvec2(0.5 + 0.5 * clip.x / clip.w, 0.5 - 0.5 * clip.y / clip.w) : glm::dvec2(0.5);
}

Image draw_shot(SceneRenderer& renderer, const BakePlayer& player, PreviewDesc preview, const Shot& shot,
                SceneOptions options) {
    preview.camera = shot.camera;
    options.projection = shot.projection;
    if (const std::string error = renderer.draw(player.instance(), preview, options); !error.empty())
        throw InputError(error);
    return renderer.read();
}

std::vector<Shot> find_shots(const BakePlan& plan, const BakeSettings& settings, SceneRenderer& renderer,
                             const ExportJob& job) {
    CameraDesc camera = plan.desc.preview.camera;
    const glm::dvec2 frame(settings.width, settings.height);
    std::vector<Box> boxes;
    if (settings.framing == Framing::automatic) boxes = boxes_round_effect({plan, renderer, frame}, camera, job);
    if (boxes.empty()) boxes = {Box::around({0, 0}, frame * (2 / frame.y))};
    if (settings.zoom > 1) boxes.resize(1);

    std::vector<Shot> shots;
    for (const Box& box : boxes) shots.push_back(shot_of(camera, box.scaled(1 / settings.zoom)));
    if (settings.framing == Framing::automatic)
        for (Shot& shot : shots)
            shot.projection =
                snap_to_pixel_grid(plan.desc.preview, view_matrix(camera), shot.projection, glm::ivec2(frame));
    return shots;
}

} // namespace hibana
