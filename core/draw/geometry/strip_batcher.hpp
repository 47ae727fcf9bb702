// What ribbons and trails share on the way from particles to strips.
#pragma once

#include "core/draw/batcher.hpp"

#include <memory>

namespace hibana {

class StripBatcher : public Batcher {
public:
    StripBatcher(const BatchSource& source, const StripDesc& described, const Curve& widths);

    void lay_out(OpenBatch& open, ArrayArena& arena, const Needs& needs) const override;

    const StripDesc& strip;
    CurveRamp width_along;
    GradientRamp color_along, edge_color_along;
    glm::vec3 lock_axis; // of length 1

    // The arrays that hold the lock axis in the world; null for a strip that faces the camera.
    const float* const* lock_arrays(const hibana_batch& batch) const {
        return strip.lock == StripLock::camera ? nullptr : batch.axes[lock_slot()];
    }

    // Which of a batch's axes holds the lock axis.
    size_t lock_slot() const { return strip.lock == StripLock::axis ? 0 : strip.lock == StripLock::upright ? 1 : 2; }

protected:
    float widest; // of width_along

    // How far an edge can lie from the path, in widths.
    float reach() const { return 0.5f + std::abs(strip.side_offset) / 2; }

    // Adds to uv_offset what makes u the distance along one strip, in tiles. `zero` is the distance at which u is 0.
    void tile_by_distance(const Looks& looks, const hibana_batch& batch, Slice points, float zero) const;
};

std::unique_ptr<Batcher> make_ribbon_batcher(const BatchSource& source);
std::unique_ptr<Batcher> make_trail_batcher(const BatchSource& source);

} // namespace hibana
