// Makes one emitter's particles, or their trails, into a batch. Each geometry derives its own.
#pragma once

#include "core/assets/material.hpp"
#include "core/platform/assert.hpp"
#include "core/sim/looks.hpp"

#include <algorithm>
#include <cfloat>
#include <optional>

namespace hibana {

// What an emitter's particles or trails are drawn with, once it is loaded.
struct BatchSource {
    const Program& program;
    uint32_t emitter;
    Material material;
    const hibana_mesh* mesh = nullptr;
};

// Hands out arrays of one length. Past its capacity it only counts, and the arrays must not be used.
class ArrayArena {
public:
    ArrayArena(float* memory, size_t capacity) : memory_(memory), capacity_(capacity) {}

    // From now on, with room for a vector to overrun this many entries.
    void set_entries(uint32_t entries) { length_ = stride_for(entries); }
    uint32_t length() const { return length_; }

    template <class T = float>
    T* take() {
        used_ += length_;
        return reinterpret_cast<T*>(fits() ? memory_ + (used_ - length_) : &nothing_);
    }
    uint8_t* take_colors() { return take<uint8_t>(); }

    size_t used() const { return used_; }
    bool fits() const { return used_ <= capacity_; }

private:
    float* memory_;
    size_t capacity_;
    size_t used_ = 0;
    uint32_t length_ = 0;
    float nothing_ = 0;
};

// A batch while it is filled. Its arrays are the arena's, so writable() may be used on them.
struct OpenBatch {
    hibana_batch batch{};
    BasicLooks basic{}; // where Looks::write puts particles: in the batch's arrays, or in scratch ones
    ExtraLooks extra;
    bool has_extras = false;
    uint32_t length = 0; // of each array
    uint32_t* scratch[3] = {};
};

inline float* writable(const float* array) { return const_cast<float*>(array); }
inline uint32_t* writable(const uint8_t* colors) { return reinterpret_cast<uint32_t*>(const_cast<uint8_t*>(colors)); }

struct BoundingBox {
    glm::vec3 min{FLT_MAX};
    glm::vec3 max{-FLT_MAX};

    bool empty() const { return min.x > max.x; }
    HIBANA_INLINE void include(const BoundingBox& other) {
        for (int axis = 0; axis < 3; ++axis) {
            min[axis] = std::min(min[axis], other.min[axis]);
            max[axis] = std::max(max[axis], other.max[axis]);
        }
    }
    void include(const glm::vec3& centre, const glm::vec3& reach);
};

// How far particles that have no pose reach. With `trail`, as far from each position that they remember.
struct PlainReach {
    float per_size;
    float per_speed;
    bool trail;
};

class Batcher {
public:
    // What is known of all the instances in a batch before it is laid out.
    struct Needs {
        bool brightness = false;
        bool turned = false; // some instance is turned, tilted or mirrored
    };

    explicit Batcher(const BatchSource& source);
    virtual ~Batcher() = default;
    Batcher(const Batcher&) = delete;
    Batcher& operator=(const Batcher&) = delete;

    // At most.
    uint32_t particles_in(const Emitter& playing) const {
        return playing.visible ? playing.state.alive + (lingers ? playing.state.lingering : 0) : 0;
    }

    // Takes the arrays, and sets all that is the same for the whole batch.
    virtual void lay_out(OpenBatch& open, ArrayArena& arena, const Needs& needs) const;

    // Writes the entries for these slots from index `at` on, and returns how many.
    virtual uint32_t append(const Looks& looks, Slice slots, const OpenBatch& open, uint32_t at) const = 0;

    // Grows the box round all that it draws of one instance. Not called while there is a `plain_reach`.
    virtual void bound(const Looks& looks, BoundingBox& box) const = 0;

    // Equal for batchers, of any effects, whose entries can go into one batch. Call it once the batcher is whole.
    void find_kind();

    const EmitterProgram& program;
    const EmitterDesc& desc;
    const SimdTarget target;
    const uint32_t emitter;
    const Material material;

    uint64_t kind = 0;
    std::optional<PlainReach> plain_reach;
    uint32_t entries_per_particle = 1; // at most
    bool sorts = false;
    bool takes_several = false;    // append() can be given Looks of several instances
    bool follows_instance = false; // it heeds Needs::turned
    bool lingers = false;          // it also draws particles that have died
    bool has_hue;                  // instances with different hue shifts need batches of their own

protected:
    // Appends a few particles at a time to arrays on the stack, and calls visit(batch) for each lot.
    template <class Visit>
    void for_each_lot(const Looks& looks, const Visit& visit) const {
        constexpr size_t most_arrays = 48, words = 8192;
        float memory[words];
        ArrayArena arena(memory, words);
        const uint32_t lot =
            std::max(static_cast<uint32_t>(words / most_arrays - 3 * max_lanes) / entries_per_particle, 1u);
        arena.set_entries(lot * entries_per_particle);
        OpenBatch open;
        lay_out(open, arena, {.turned = !is_unturned(looks.instance().shared.transform.axes)});
        HIBANA_ASSERT(arena.fits());
        for (uint32_t first = 0; first < looks.slots(); first += lot) {
            open.batch.count = append(looks, {first, std::min(first + lot, looks.slots())}, open, 0);
            visit(open.batch);
        }
    }

    // Takes the arrays that scrolling textures need.
    void lay_out_offsets(hibana_batch& batch, ArrayArena& arena, bool always_first) const;
};

} // namespace hibana
