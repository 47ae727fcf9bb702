// Chooses the kernels for one emitter's looks, and keeps the buffer between them.
#pragma once

#include "core/sim/look_inputs.hpp"

namespace hibana {

class LookWriter {
public:
    // `shared` must outlive it, and stands for all that are added: see look_alike().
    LookWriter(SimdTarget target, const LookInputs& shared, const LookOutput& output);

    void add(const LookInputs& inputs, Slice slots);

    // Returns the index after the last particle.
    uint32_t finish();

private:
    const LookInputs& shared_;
    const LookKernels& looks_;
    const PoseKernels& poses_;
    bool turned_; // it takes PoseKernels::write_turns
    bool plain_;  // it can take LookKernels::write_plain
    LookBuffer buffer_;
};

} // namespace hibana
