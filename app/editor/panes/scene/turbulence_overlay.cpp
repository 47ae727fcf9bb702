#include "app/editor/panes/scene/turbulence_overlay.hpp"

#include "core/noise/noise_field.hpp"

namespace hibana {

void draw_turbulence(const EffectDesc& effect, const EmitterDesc& emitter, const Viewport& viewport,
                     const CameraDesc& camera, double clock) {
    const int index = index_of(effect.fields, emitter.turbulence.field);
    if (index < 0) return;
    constexpr int reach = 9;
    const float spacing = view_height(camera) / (2 * reach);
    std::vector<float> at[3];
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            const glm::vec3 point =
                camera.target +
                (viewport.right() * static_cast<float>(column) + viewport.up() * static_cast<float>(row)) * spacing;
            for (int axis = 0; axis < 3; ++axis) at[axis].push_back(point[axis]);
        }
    }
    const TurbulenceDesc& turbulence = emitter.turbulence;
    const size_t count = at[0].size();
    std::vector<float> flow[3] = {std::vector<float>(count), std::vector<float>(count), std::vector<float>(count)};
    const Points points{
        at[0].data(), at[1].data(),         effect.mode == EffectMode::flat ? nullptr : at[2].data(),
        count,        turbulence.frequency, glm::dvec3(turbulence.scroll) * (-clock * turbulence.frequency)};
    NoiseField(effect.fields[index], effect.fields).curl(points, clock, flow[0].data(), flow[1].data(), flow[2].data());
    const float arrow = spacing * (turbulence.strength < 0 ? -0.6f : 0.6f);
    for (size_t i = 0; i < count; ++i) {
        const glm::vec3 from{at[0][i], at[1][i], at[2][i]};
        viewport.draw_arrow(from, from + glm::vec3(flow[0][i], flow[1][i], flow[2][i]) * arrow,
                            faded(palette::cool, 0.6f), 1);
    }
}

} // namespace hibana
