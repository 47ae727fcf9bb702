#include "core/scene/culling.hpp"

#include "core/draw/bounds.hpp"

#include <glm/common.hpp>

namespace hibana {
namespace {

constexpr uint32_t updates_between_bounds = 8;
constexpr float growth_in_an_update = 0.02f; // of its size, as far as the order of drawing cares

constexpr TileRect whole_screen{{0, 0}, {screen_tiles - 1, screen_tiles - 1}};

// Only the four sides are tested, as games differ in what depth means.
std::optional<TileRect> project_box(const glm::vec3& min, const glm::vec3& max, const glm::mat4& view_projection) {
    glm::vec2 low(FLT_MAX), high(-FLT_MAX);
    uint32_t all_outside = 15;
    bool behind = false;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec4 at = view_projection * glm::vec4(corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y,
                                                         corner & 4 ? max.z : min.z, 1);
        all_outside &= uint32_t{at.x < -at.w} | uint32_t{at.x > at.w} << 1 | uint32_t{at.y < -at.w} << 2 |
                       uint32_t{at.y > at.w} << 3;
        const glm::vec2 on_screen = glm::vec2(at) / at.w;
        behind |= !(at.w > 0 && std::abs(on_screen.x + on_screen.y) <= FLT_MAX);
        low = glm::min(low, on_screen);
        high = glm::max(high, on_screen);
    }
    if (all_outside) return std::nullopt;
    if (behind) return whole_screen;
    const auto tile = [](const glm::vec2& at) {
        return glm::ivec2(glm::clamp((at + 1.0f) * (screen_tiles / 2.0f), 0.0f, screen_tiles - 1.0f));
    };
    return TileRect{tile(low), tile(high)};
}

} // namespace

std::optional<TileRect> find_on_screen(PlayingEffect& effect, const glm::mat4& view_projection) {
    const Simulation& simulation = effect.simulation();
    // Bounds count such sprites as points, however large they are.
    if (simulation.program().has_pixel_sizes) return whole_screen;

    const glm::vec3& origin = simulation.state().host_transform.origin;
    BoundingBox& box = effect.bounds;
    // A young effect grows quickly.
    const auto young_age =
        static_cast<uint32_t>(std::min<Flicks>(simulation.time() / (4 * flicks_per_tick), updates_between_bounds));
    if (effect.bounds_age <= young_age && effect.bounds_age < updates_between_bounds) {
        const glm::vec3 moved = origin - effect.bounds_origin;
        const glm::vec3 growth = (box.max - box.min) * (growth_in_an_update * static_cast<float>(effect.bounds_age));
        const auto rect = project_box(glm::min(box.min, box.min + moved) - growth,
                                      glm::max(box.max, box.max + moved) + growth, view_projection);
        if (rect || effect.sleeping) return rect;
    }
    box = bounds_of(*effect.instance->asset, simulation);
    // Or one that sleeps would not wake where it has been put.
    if (simulation.program().endless) box.include(origin, glm::vec3(0));
    effect.bounds_origin = origin;
    effect.bounds_age = 0;
    return project_box(box.min, box.max, view_projection);
}

} // namespace hibana
