#include "core/draw/geometry/quad_kernel.hpp"

#include "core/draw/array_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

// Slides the stretch along the line of sight until it lies in the sprite's plane, and measures it there.
HWY_INLINE Floats stretch_in_plane(const Eye& eye, const V3& at, V3 stretch, Angle& turn) {
    const V3 back = splat(eye.basis[2]), sight = eye.perspective ? splat(eye.position) - at : back;
    // Beside the camera the depth nears 0, and the sprite would smear across the whole view.
    const Floats ahead = dot(sight, back);
    const Floats depth = hn::CopySign(maximum(hn::Abs(ahead), length(sight) * 0.25f), ahead);
    stretch = stretch - sight * select(hn::Eq(depth, splat(0)), splat(0), dot(stretch, back) / depth);
    const Floats right = dot(stretch, splat(eye.basis[0])), up = dot(stretch, splat(eye.basis[1]));
    const Floats seen = hn::Sqrt(right * right + up * up);
    const Mask moves = hn::Gt(seen, splat(0));
    turn = {select(moves, (0.0f - right) / seen, splat(0)), select(moves, up / seen, splat(1))};
    return seen;
}

HWY_INLINE void store_side(const V3& side, float (&arrays)[3][QuadSides::most], uint32_t at) {
    hn::StoreU(side.x, df, arrays[0] + at);
    hn::StoreU(side.y, df, arrays[1] + at);
    hn::StoreU(side.z, df, arrays[2] + at);
}

void find_quad_sides(const hibana_batch& batch, const Eye& eye, QuadSides& sides) {
    const bool ground = batch.geometry == HIBANA_GEOMETRY_GROUND;
    const V3 right = splat(ground ? glm::vec3(1, 0, 0) : eye.basis[0]);
    const V3 top = splat(ground ? glm::vec3(0, 0, -1) : eye.basis[1]);
    for (uint32_t i = 0; i < sides.count; i += lanes) {
        const uint32_t first = sides.first + i;
        const auto get = [&](const float* array) HIBANA_VECTOR_LAMBDA {
            return batch.count - first < lanes ? load_within(array, first, batch.count) : hn::LoadU(df, array + first);
        };
        const V3 at{get(batch.x), get(batch.y), get(batch.z)};
        Floats width = get(batch.size);
        if (batch.size_in_pixels) width = width * (dot(at, splat(glm::vec3(eye.pixel_plane))) + eye.pixel_plane.w);
        width = positive_part(width);

        Floats height = width;
        Angle turn{splat(0), splat(1)};
        if (batch.geometry == HIBANA_GEOMETRY_STRETCHED)
            height = width + stretch_in_plane(eye, at,
                                              {get(batch.stretch_x), get(batch.stretch_y), get(batch.stretch_z)}, turn);
        else if (batch.rotation) turn = angle_of(get(batch.rotation) * static_cast<float>(0.5 / pi));
        store_side((right * turn.cos + top * turn.sin) * width, sides.right, i);
        store_side((top * turn.cos - right * turn.sin) * height, sides.top, i);
    }
}

} // namespace

const QuadKernels quad_kernels{find_quad_sides};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
