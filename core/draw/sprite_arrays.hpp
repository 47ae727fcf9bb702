#pragma once

#include "core/sim/kernels/kernels.hpp"

namespace hibana {

// The writable form of a hibana_batch's arrays. Those that an emitter does not use are null.
struct SpriteArrays {
    BasicLooks basic{};
    ExtraLooks extra;
    float* along = nullptr;

    // Calls visit(pointer) with a reference to each array that is not null.
    template <class Visit>
    void for_each(const Visit& visit) {
        for (float** array :
             {&basic.x, &basic.y, &basic.z, &basic.size, &extra.rotation, &extra.brightness, &extra.frame,
              &extra.erosion, &extra.velocity[0], &extra.velocity[1], &extra.velocity[2], &along})
            if (*array) visit(*array);
        visit(basic.color);
    }
};

} // namespace hibana
