#include "core/draw/depth_sort.hpp"

#include <cfloat>

#include "core/particles/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

void layers(const BasicLooks& sprites, uint32_t count, const glm::vec3& towards_camera, uint32_t layer_count,
            uint32_t* out) {
    const V3 axis = all(towards_camera);
    Floats low = all(FLT_MAX);
    Floats high = all(-FLT_MAX);
    for (uint32_t i = 0; i < count; i += lanes) {
        const Floats depth =
            dot({hn::LoadU(df, sprites.x + i), hn::LoadU(df, sprites.y + i), hn::LoadU(df, sprites.z + i)}, axis);
        const Mask real = before(i, count);
        low = choose(real, lesser(low, depth), low);
        high = choose(real, greater(high, depth), high);
        hn::StoreU(bits_of(depth), du, out + i);
    }
    low = hn::MinOfLanes(df, low);
    const Floats last = all(static_cast<float>(layer_count - 1));
    const Floats scale = last / greater(hn::MaxOfLanes(df, high) - low, all(1e-20f));
    for (uint32_t i = 0; i < count; i += lanes) {
        const Floats layer = lesser(positive_part((from_bits(hn::LoadU(du, out + i)) - low) * scale), last);
        hn::StoreU(truncated(layer), du, out + i);
    }
}

} // namespace

const SortKernels sort_kernels{layers};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
