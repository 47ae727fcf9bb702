#include "core/draw/strip_edges.hpp"

#include <algorithm>
#include <cstring>

#include "core/draw/array_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

HWY_NOINLINE void store_within(Floats values, float* array, int64_t first, int64_t count) {
    HWY_ALIGN float copy[lanes];
    hn::Store(values, df, copy);
    std::memcpy(array + first, copy, static_cast<size_t>(std::min<int64_t>(lanes, count - first)) * sizeof(float));
}

// A vector of points from `first` on. A batch may be the caller's, without padding, so a window that `overhangs` its
// arrays goes through a copy, and reads zeros outside them.
template <bool overhangs>
struct StripWindow {
    int64_t first;
    int64_t count;

    HWY_INLINE Floats get(const float* array, int shift = 0) const {
        return overhangs ? load_within(array, first + shift, count) : hn::LoadU(df, array + first + shift);
    }
    HWY_INLINE V3 get3(const float* const* arrays, int shift = 0) const {
        return {get(arrays[0], shift), get(arrays[1], shift), get(arrays[2], shift)};
    }
    HWY_INLINE void set(float* array, Floats values) const {
        if constexpr (overhangs) store_within(values, array, first, count);
        else hn::StoreU(values, df, array + first);
    }
};

template <class Visit>
HWY_INLINE void for_each_window(uint32_t count, const Visit& visit) {
    for (int64_t first = 0; first < count; first += lanes) {
        if (first > 0 && first + lanes < count) visit(StripWindow<false>{first, count});
        else visit(StripWindow<true>{first, count});
    }
}

struct StripPass {
    const hibana_batch& batch;
    const Eye& eye;
    const StripEdges& edges;
    const float* const positions[3] = {batch.x, batch.y, batch.z};

    template <class Window>
    HWY_INLINE V3 sight(const Window& window, const V3& at) const {
        if (strip_facing(batch) == HIBANA_FACING_PLANE) return window.get3(batch.axes[2]);
        return eye.perspective ? splat(eye.position) - at : splat(eye.basis[2]);
    }

    template <class Window>
    HWY_INLINE Mask joined(const Window& window, int shift) const {
        const Mask inner = hn::Not(hn::FirstN(df, window.first + shift == 0 ? 1 : 0));
        return hn::And(inner, hn::Ne(window.get(batch.along, shift), splat(0)));
    }
};

// At a corner the side halves the angle, however unequal the two segments are.
struct FindSides : StripPass {
    template <class Window>
    HWY_INLINE V3 side(const Window& window) const {
        if (strip_facing(batch) == HIBANA_FACING_FIXED) return window.get3(batch.axes[0]);
        const V3 at = window.get3(positions), zero = splat(glm::vec3(0));
        const V3 line_of_sight = sight(window, at);
        if (strip_facing(batch) == HIBANA_FACING_AXIS) return unit(cross(window.get3(batch.axes[1]), line_of_sight));
        const V3 arriving = select(joined(window, 0), cross(line_of_sight, at - window.get3(positions, -1)), zero);
        const V3 leaving = select(joined(window, 1), cross(line_of_sight, window.get3(positions, 1) - at), zero);
        // A segment too short to have a sure direction counts for less.
        const Floats ratio =
            maximum(dot(arriving, arriving), splat(1e-30f)) / maximum(dot(leaving, leaving), splat(1e-30f));
        return unit(arriving + leaving * hn::Sqrt(minimum(maximum(ratio, splat(1e-4f)), splat(1e4f))));
    }

    template <class Window>
    HWY_INLINE void operator()(const Window& window) const {
        const V3 across = side(window);
        window.set(edges.side[0], across.x);
        window.set(edges.side[1], across.y);
        window.set(edges.side[2], across.z);
        window.set(edges.v[0], splat(0));
        window.set(edges.v[1], splat(1));
    }
};

// Finds the few segments whose two lines across the strip meet within its width.
struct TrimFolds : StripPass {
    template <class Window>
    HWY_INLINE void operator()(const Window& window) const {
        const V3 at = window.get3(positions);
        const V3 forward = cross(window.get3(edges.side), sight(window, at));
        const Floats room = dot(window.get3(positions, 1) - at, forward);
        Floats width = maximum(window.get(batch.size), window.get(batch.size, 1));
        if (batch.size_in_pixels) width = width * (dot(at, splat(glm::vec3(eye.pixel_plane))) + eye.pixel_plane.w);
        const float reach = std::max(strip_centre_v(batch), 1 - strip_centre_v(batch));
        const Floats needed = hn::Abs(dot(window.get3(edges.side, 1), forward)) * width * reach;
        const Mask folds = hn::And(joined(window, 1), hn::Gt(needed, room));
        if (HWY_LIKELY(!any(folds))) return;
        HWY_ALIGN float flags[lanes];
        hn::Store(select(folds, splat(1), splat(0)), df, flags);
        for (uint32_t lane = 0; lane < lanes; ++lane)
            if (flags[lane] != 0) trim_fold(batch, eye, edges, static_cast<uint32_t>(window.first) + lane);
    }
};

void find_edges(const hibana_batch& batch, const Eye& eye, const StripEdges& edges) {
    for_each_window(batch.count, FindSides{{batch, eye, edges}});
    if (strip_facing(batch) == HIBANA_FACING_CAMERA || strip_facing(batch) == HIBANA_FACING_PLANE)
        for_each_window(batch.count, TrimFolds{{batch, eye, edges}});
}

} // namespace

const StripKernels strip_kernels{find_edges};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
