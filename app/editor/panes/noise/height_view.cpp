#include "app/editor/panes/noise/height_view.hpp"

#include "app/editor/widgets/color_field.hpp"
#include "core/noise/noise_colors.hpp"

#include <glm/geometric.hpp>

namespace hibana {
namespace {

constexpr float relief = 0.16f; // the height of the value 1, where the plane's longer side is 1

float lighting(const PlaneSamples& samples, int column, int row, float spacing) {
    const auto height = [&](int x, int y) {
        const glm::ivec2 at = glm::clamp(glm::ivec2(x, y), glm::ivec2(0), glm::ivec2(samples.size) - 1);
        return samples.values[at.y * samples.size.x + at.x] * relief;
    };
    const glm::vec3 normal{height(column - 1, row) - height(column + 1, row), 2 * spacing,
                           height(column, row - 1) - height(column, row + 1)};
    return 0.3f + 0.8f * std::max(0.0f, glm::dot(glm::normalize(normal), glm::normalize(glm::vec3(-0.6f, 0.7f, 0.3f))));
}

} // namespace

void HeightView::draw(const Area& canvas, const PlaneSamples& samples, const Gradient& gradient) {
    const ImGuiIO& io = ImGui::GetIO();
    if (canvas.active && !canvas.pressed) {
        turn_ -= io.MouseDelta.x * 0.01f;
        tilt_ = std::clamp(tilt_ + io.MouseDelta.y * 0.01f, 0.1f, 1.55f);
    }
    if (canvas.hovered) zoom_ = std::clamp(zoom_ * std::pow(1.15f, io.MouseWheel), 0.5f, 8.0f);
    const int columns = static_cast<int>(samples.size.x);
    const int rows = static_cast<int>(samples.size.y);
    if (columns < 2 || rows < 2) return;

    const FieldColors colors(gradient.keys.empty() ? Gradient{{{0.2f, {0.3f, 0.36f, 0.46f}}, {0.8f, {1, 0.96f, 0.9f}}}}
                                                   : gradient);
    const float spacing = 1 / static_cast<float>(std::max(columns, rows));
    const float scale = std::min(canvas.box.width() * 0.72f, canvas.box.height()) * zoom_;
    const ImVec2 heading{std::cos(turn_), std::sin(turn_)};
    const ImVec2 pitch{std::cos(tilt_), std::sin(tilt_)};

    // Rows and columns go from far to near, so that nearer hills cover farther ones without a depth buffer.
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PrimReserve((columns - 1) * (rows - 1) * 6, columns * rows);
    const unsigned first = list._VtxCurrentIdx;
    for (int j = 0; j < rows; ++j) {
        for (int i = 0; i < columns; ++i) {
            const int column = heading.y > 0 ? i : columns - 1 - i;
            const int row = heading.x > 0 ? j : rows - 1 - j;
            const float value = samples.values[row * columns + column];
            const ImVec2 ground = ImVec2(column - columns / 2.0f, row - rows / 2.0f) * spacing;
            const float nearness = ground.x * heading.y + ground.y * heading.x;
            const ImVec2 at{ground.x * heading.x - ground.y * heading.y, nearness * pitch.y - value * relief * pitch.x};
            const Color color = colors.at(value);
            const float light = lighting(samples, column, row, spacing);
            list.PrimWriteVtx(canvas.box.centre() + at * scale, ImGui::GetFontTexUvWhitePixel(),
                              packed({color.r * light, color.g * light, color.b * light, 1}));
            if (i == 0 || j == 0) continue;
            for (const int back : {columns + 1, columns, 1, columns, 0, 1})
                list.PrimWriteIdx(static_cast<ImDrawIdx>(first + j * columns + i - back));
        }
    }
}

} // namespace hibana
