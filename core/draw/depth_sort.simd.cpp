#include "core/draw/depth_sort.hpp"

#include <cfloat>

#include "core/particles/kernels/lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace lanes {
namespace {

void layers(const BasicLooks& sprites, uint32_t count, const glm::vec3& towards_camera, uint32_t layer_count,
            uint32_t* out) {
    const V3 axis = all(towards_camera);
    F low = all(FLT_MAX);
    F high = all(-FLT_MAX);
    for (uint32_t i = 0; i < count; i += width) {
        const F depth =
            dot({hn::LoadU(floats, sprites.x + i), hn::LoadU(floats, sprites.y + i), hn::LoadU(floats, sprites.z + i)},
                axis);
        const Mask real = before(i, count);
        low = choose(real, lesser(low, depth), low);
        high = choose(real, greater(high, depth), high);
        hn::StoreU(bits_of(depth), words, out + i);
    }
    low = hn::MinOfLanes(floats, low);
    const F last = all(static_cast<float>(layer_count - 1));
    const F scale = last / greater(hn::MaxOfLanes(floats, high) - low, all(1e-20f));
    for (uint32_t i = 0; i < count; i += width) {
        const F layer = lesser(positive_part((from_bits(hn::LoadU(words, out + i)) - low) * scale), last);
        hn::StoreU(hn::BitCast(words, hn::ConvertTo(ints, layer)), words, out + i);
    }
}

} // namespace
} // namespace lanes

const SortKernels sort_kernels{lanes::layers};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
