// A strip behind each particle, through the positions that it remembers.
#include "core/draw/eye.hpp"
#include "core/draw/geometry/strip_kernels.hpp"
#include "core/draw/kernels.hpp"

#include <glm/geometric.hpp>

#include <cmath>

namespace hibana {
namespace {

// Of one trail; smoothing is lowered to keep within it.
constexpr uint32_t most_trail_points = 512;

class TrailBatcher : public StripBatcher {
public:
    explicit TrailBatcher(const BatchSource& source)
        : StripBatcher(source, source.material.desc.trail, source.material.desc.trail.width_along) {
        const uint32_t remembered = program.layout.trail_slots;
        const auto wanted = std::max(static_cast<uint32_t>(desc.trail.points) / (remembered - 1),
                                     static_cast<uint32_t>(strip.smoothing));
        pieces_ = std::max(std::min(wanted, (most_trail_points - 1) / remembered), 1u);
        entries_per_particle = remembered * pieces_ + 1;
        lingers = desc.trail.linger;
        if (!program.posed && !lingers && pieces_ == 1) plain_reach = {reach() * widest * desc.trail.width, 0, true};
    }

    uint32_t append(const Looks& looks, Slice slots, const OpenBatch& open, uint32_t at) const override {
        const hibana_batch& batch = open.batch;
        alignas(Block::alignment) float memory[26][TrailHeads::most + max_lanes];
        size_t taken = 0;
        const auto take = [&] { return memory[taken++]; };
        const auto take_bits = [&] { return reinterpret_cast<uint32_t*>(take()); };

        TrailHeads heads{
            .basic = {take(), take(), take(), take(), take_bits()},
            .extra = {.exact_color = {take(), take(), take(), take()}, .slot = take_bits(), .lingering = lingers},
            .pieces = pieces_};
        for (size_t k = 0; strip.lock != StripLock::camera && k < 9; ++k) heads.extra.axes[k / 3][k % 3] = take();
        if (pieces_ > 1) follow_orbit(looks, heads);

        TrailHeads::Copy copies[5];
        size_t copy_count = 0;
        const auto copied_to = [&](const float* to) {
            float* from = to ? take() : nullptr;
            if (to) copies[copy_count++] = {from, to};
            return from;
        };
        heads.extra.brightness = copied_to(batch.brightness);
        const float* const first[] = {copied_to(batch.uv_offset[0]), copied_to(batch.uv_offset[1])};
        const float* const second[] = {copied_to(batch.second_offset[0]), copied_to(batch.second_offset[1])};
        heads.copies = {copies, copy_count};
        if (first[0] || second[0]) {
            heads.extra.seed = take_bits();
            heads.extra.age = take();
        }

        uint32_t end = at;
        for (uint32_t slot = slots.begin; slot < slots.end; slot += TrailHeads::most) {
            heads.count =
                looks.write({slot, std::min(slot + TrailHeads::most, slots.end)}, {heads.basic, &heads.extra, 0});
            scroll_textures(*this, {heads.extra, {0, heads.count}}, first, second);
            end += strip_look_kernels_for(target).lay_trails(*this, looks, heads, batch, end, open.length - 1);
        }
        for (uint32_t head = at, tail = at; strip.tile_length > 0 && head < end; head = tail) {
            for (++tail; tail < end && batch.along[tail] != 0;) ++tail;
            tile_by_distance(looks, batch, {head, tail}, 0);
        }
        return end - at;
    }

    void bound(const Looks& looks, BoundingBox& box) const override {
        for_each_lot(looks, [&](const hibana_batch& batch) {
            for (uint32_t i = 0; i < batch.count; ++i) {
                const float* const* side = batch.axes[0];
                const float stretch = side[0] ? glm::length(glm::vec3(side[0][i], side[1][i], side[2][i])) : 1;
                box.include(position_of(batch, i),
                            glm::vec3(batch.size_in_pixels ? 0 : batch.size[i] * stretch * reach()));
            }
        });
    }

private:
    // A child's orbit turns with its parent, whose past is not known.
    void follow_orbit(const Looks& looks, TrailHeads& heads) const {
        const LookInputs& inputs = looks.inputs();
        heads.follows_orbit = program.orbits && !program.has_parent();
        heads.head_on_orbit = desc.draw == DrawAs::none;
        for (size_t i = 0; i < 2; ++i) {
            const glm::vec3 axis = inputs.space.vector(inputs.particles.constants.motion.orbit_axes[i]);
            heads.orbit_axes[i] = inputs.space.to_world ? inputs.space.to_world->axes * axis : axis;
        }
    }

    uint32_t pieces_;
};

} // namespace

std::unique_ptr<Batcher> make_trail_batcher(const BatchSource& source) {
    return std::make_unique<TrailBatcher>(source);
}

} // namespace hibana
