#include "core/draw/depth_sort.hpp"

#include <cfloat>

#include "core/sim/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

void layers(const hibana_batch& sprites, const glm::vec3& towards_camera, uint32_t layer_count, uint32_t* out) {
    const uint32_t count = sprites.count;
    const V3 axis = splat(towards_camera);
    Floats low = splat(FLT_MAX);
    Floats high = splat(-FLT_MAX);
    for (uint32_t i = 0; i < count; i += lanes) {
        const Floats depth =
            dot({hn::LoadU(df, sprites.x + i), hn::LoadU(df, sprites.y + i), hn::LoadU(df, sprites.z + i)}, axis);
        const Mask real = before(i, count);
        low = select(real, minimum(low, depth), low);
        high = select(real, maximum(high, depth), high);
        hn::StoreU(bits_of(depth), du, out + i);
    }
    low = hn::MinOfLanes(df, low);
    const Floats last = splat(static_cast<float>(layer_count - 1));
    const Floats scale = last / maximum(hn::MaxOfLanes(df, high) - low, splat(1e-20f));
    for (uint32_t i = 0; i < count; i += lanes) {
        const Floats layer = minimum(positive_part((from_bits(hn::LoadU(du, out + i)) - low) * scale), last);
        hn::StoreU(truncated(layer), du, out + i);
    }
}

} // namespace

const SortKernels sort_kernels{layers};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
