#include "core/sim/path.hpp"

#include <glm/geometric.hpp>

namespace hibana {

// A Catmull-Rom spline whose pieces last as long as their chords, so that the speed is nearly even.
Path::Path(const PathDesc& desc) : used(!desc.points.empty()) {
    if (!used) return;
    ease = desc.ease.ramp();
    std::vector<glm::vec3> points{desc.points.front().position};
    std::vector<float> distances{0};
    for (const PathPointDesc& point : desc.points) {
        const float distance = distances.back() + glm::distance(points.back(), point.position);
        if (distance - distances.back() < 1e-6f) continue;
        points.push_back(point.position);
        distances.push_back(distance);
    }

    const size_t last = points.size() - 1;
    const bool closed = last > 1 && points.front() == points.back();
    const auto chord = [&](size_t i) { return (points[i + 1] - points[i]) / (distances[i + 1] - distances[i]); };
    const auto tangent = [&](size_t i) {
        const size_t before = i > 0 ? i - 1 : closed ? last - 1 : 0;
        const size_t after = i < last ? i : closed ? 0 : last - 1;
        return (chord(before) + chord(after)) / 2.0f;
    };
    for (int axis = 0; axis < 3; ++axis) {
        CurveRamp& ramp = axes[static_cast<size_t>(axis)];
        ramp.first = points.front()[axis];
        ramp.smooth = desc.smooth;
        for (size_t i = 0; i < last; ++i) {
            const float length = distances[i + 1] - distances[i];
            const float start = distances[i] / distances.back(), inverse_width = distances.back() / length;
            const float change = points[i + 1][axis] - points[i][axis];
            const float leaving = tangent(i)[axis] * length, arriving = tangent(i + 1)[axis] * length;
            ramp.steps.push_back(desc.smooth ? CurveRamp::Step{start, inverse_width, leaving,
                                                               3 * change - 2 * leaving - arriving,
                                                               leaving + arriving - 2 * change}
                                             : CurveRamp::Step{start, inverse_width, change, 0, 0});
        }
    }
}

} // namespace hibana
