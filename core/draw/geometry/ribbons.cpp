// Joins the particles of each strand into a strip, in order of birth.
#include "core/base/radix_sort.hpp"
#include "core/draw/eye.hpp"
#include "core/draw/geometry/strip_kernels.hpp"
#include "core/draw/kernels.hpp"
#include "core/draw/triangle_writer.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <numeric>
#include <utility>

namespace hibana {
namespace {

// Puts the chosen entries, whose indices rise, `step` apart.
template <class T>
void spread_out(const T* from, std::span<const uint32_t> chosen, uint32_t step, T* to) {
    if (step == 1 && chosen.back() - chosen.front() == chosen.size() - 1)
        std::copy_n(from + chosen.front(), chosen.size(), to);
    else
        for (const uint32_t index : chosen) *std::exchange(to, to + step) = from[index];
}

// Fills in a Catmull-Rom curve through entries that lie `step` apart, up to `last`. Past an end it goes straight on.
void curve_between(float* values, uint32_t last, uint32_t step, const float* shares) {
    for (uint32_t i = 0; i < last; i += step) {
        const float b = values[i], c = values[i + step];
        const float a = i > 0 ? values[i - step] : 2 * b - c, d = i + step < last ? values[i + 2 * step] : 2 * c - b;
        const float linear = c - a, square = 2 * a - 5 * b + 4 * c - d, cube = 3 * (b - c) + d - a;
        for (uint32_t piece = 1; piece < step; ++piece) {
            const float t = shares[piece];
            values[i + piece] = b + (linear + (square + cube * t) * t) * (t / 2);
        }
    }
}

void line_between(float* values, uint32_t last, uint32_t step, const float* shares) {
    for (uint32_t i = 0; i < last; i += step) {
        const float from = values[i], change = values[i + step] - from;
        for (uint32_t piece = 1; piece < step; ++piece) values[i + piece] = from + change * shares[piece];
    }
}

class RibbonBatcher : public StripBatcher {
public:
    explicit RibbonBatcher(const BatchSource& source)
        : StripBatcher(source, source.material.desc.ribbon, source.material.desc.ribbon.width_along) {
        entries_per_particle = static_cast<uint32_t>(strip.smoothing);
        if (!program.posed && strip.lock != StripLock::axis && strip.smoothing == 1)
            plain_reach = {reach() * widest, 0, false};
        for (int piece = 0; piece < strip.smoothing; ++piece)
            shares_.push_back(static_cast<float>(piece) / static_cast<float>(strip.smoothing));
    }

    // Particles go to scratch arrays first, since strands can be interleaved.
    void lay_out(OpenBatch& open, ArrayArena& arena, const Needs& needs) const override {
        StripBatcher::lay_out(open, arena, needs);
        open.basic = {arena.take(), arena.take(), arena.take(), arena.take(), arena.take<uint32_t>()};
        for (uint32_t*& array : open.scratch) array = arena.take<uint32_t>();
        open.extra.slot = arena.take<uint32_t>();
        if (needs.brightness) open.extra.brightness = arena.take();
        for (size_t axis = 0; strip.lock != StripLock::camera && axis < 3; ++axis)
            for (float*& array : open.extra.axes[axis]) array = arena.take();
    }

    uint32_t append(const Looks& looks, Slice slots, const OpenBatch& open, uint32_t at) const override {
        const uint32_t count = looks.write(slots, {open.basic, &open.extra, 0});
        if (open.extra.axes[0][0]) find_lock_axes(open.extra, count);
        const auto [strands, indices, spare] = open.scratch;
        const float* const column = looks.pool()[program.layout.strand];
        const uint32_t* const slot = open.extra.slot;
        for (uint32_t i = 0; i < count; ++i) strands[i] = std::bit_cast<uint32_t>(column[slot[i]]);
        const std::span order(indices, count);
        if (program.has_parent()) order_by_key({strands, count}, indices, spare);
        else std::iota(order.begin(), order.end(), 0);

        uint32_t end = at;
        for (uint32_t first = 0, last = 0; first < count; first = last) {
            const uint32_t number = strands[order[first]];
            while (last < count && strands[order[last]] == number) ++last;
            if (last - first < 2) continue;
            const std::span particles = order.subspan(first, last - first);
            const Slice points{end, end + (last - first - 1) * entries_per_particle + 1};
            join(open, particles, points);
            strip_look_kernels_for(target).shade_ribbon(*this, open.batch, points, looks.hue_shift());
            if (open.batch.uv_offset[0] || open.batch.second_offset[0])
                place_textures(looks, open, particles, points, number);
            end = points.end;
        }
        return end - at;
    }

    void bound(const Looks& looks, BoundingBox& box) const override {
        BoundingBox own;
        bound_particles(looks, reach() * widest, own);
        if (own.empty()) return;
        // The curve overshoots its points by at most an eighth of their range.
        const glm::vec3 margin = strip.smoothing > 1 ? (own.max - own.min) / 8.0f : glm::vec3(0);
        box.include(own.min, margin);
        box.include(own.max, margin);
    }

private:
    // Puts the lock axis, in the world, in place of each particle's x axis.
    void find_lock_axes(const ExtraLooks& looks, uint32_t count) const {
        const glm::vec3 lock = lock_axis;
        if (lock == glm::vec3(1, 0, 0)) return;
        for (size_t k = 0; k < 3; ++k) {
            float* const x = looks.axes[0][k];
            const float *const y = looks.axes[1][k], *const z = looks.axes[2][k];
            for (uint32_t i = 0; i < count; ++i) x[i] = x[i] * lock.x + y[i] * lock.y + z[i] * lock.z;
        }
    }

    void join(const OpenBatch& open, std::span<const uint32_t> particles, Slice points) const {
        const BasicLooks& from = open.basic;
        const hibana_batch& to = open.batch;
        const uint32_t step = entries_per_particle, last = points.size() - 1;
        const auto first_of = [&](const auto* array) { return writable(array) + points.begin; };
        const auto fill = [&](const float* values, const float* array, decltype(&line_between) between) {
            spread_out(values, particles, step, first_of(array));
            if (step > 1) between(first_of(array), last, step, shares_.data());
        };
        fill(from.x, to.x, curve_between);
        fill(from.y, to.y, curve_between);
        fill(from.z, to.z, curve_between);
        fill(from.size, to.size, line_between);
        if (to.brightness) fill(open.extra.brightness, to.brightness, line_between);
        if (const float* const* locks = lock_arrays(to))
            for (size_t k = 0; k < 3; ++k) fill(open.extra.axes[0][k], locks[k], curve_between);

        uint32_t* const colors = first_of(to.color);
        spread_out(from.color, particles, step, colors);
        for (uint32_t i = 0; step > 1 && i < last; i += step)
            for (uint32_t piece = 1; piece < step; ++piece)
                colors[i + piece] = mix_colors(colors[i], colors[i + step], shares_[piece]);
    }

    // A strand scrolls as one, by the effect's clock.
    void place_textures(const Looks& looks, const OpenBatch& open, std::span<const uint32_t> particles, Slice points,
                        uint32_t strand) const {
        const hibana_batch& batch = open.batch;
        const InstanceState& instance = looks.instance();
        const double seconds = instance.program->noise_time(instance.shared.clock);
        const auto scroll = [&](const ScrollDesc& moves, Channel channel, const float* const(&offsets)[2], bool wraps) {
            const auto either_way = [&](uint32_t n) { return 2 * random_unit(looks.key(), strand, channel + n) - 1; };
            for (int k = 0; offsets[0] && k < 2; ++k) {
                const auto n = static_cast<uint32_t>(k);
                double offset = moves.offset[k] + moves.offset_spread[k] * either_way(n) +
                                (moves.scroll[k] + moves.scroll_spread[k] * either_way(n + 2)) * seconds;
                if (wraps) offset -= 2 * std::floor(offset / 2); // two repeats, for mirroring
                std::fill_n(writable(offsets[k]) + points.begin, points.size(), static_cast<float>(offset));
            }
        };
        scroll(material.uv, draw_channel::scroll, batch.uv_offset, material.uv.wrap != Wrap::clamp);
        scroll(desc.second_texture, draw_channel::second_scroll, batch.second_offset, true);
        if (strip.tile_length == 0) return;

        // Tiles count from where a particle of age 0 would be, which does not jump at a birth or a death.
        float length = 0, last_segment = 0;
        for (uint32_t i = points.begin + 1; i < points.end; ++i) {
            const float piece = glm::distance(position_of(batch, i - 1), position_of(batch, i));
            length += piece;
            if (points.end - i <= entries_per_particle) last_segment += piece;
        }
        const float newest = looks.age_in_ticks(open.extra.slot[particles.back()]);
        const float gap = looks.age_in_ticks(open.extra.slot[particles[particles.size() - 2]]) - newest;
        tile_by_distance(looks, batch, points,
                         length + (gap > 1e-3f ? last_segment * std::min(newest / gap, 1.0f) : 0));
    }

    void bound_particles(const Looks& looks, float per_size, BoundingBox& box) const {
        constexpr uint32_t lot = 128;
        float memory[14][lot + max_lanes];
        const BasicLooks basic{memory[0], memory[1], memory[2], memory[3], reinterpret_cast<uint32_t*>(memory[4])};
        ExtraLooks extra;
        for (size_t k = 0; strip.lock == StripLock::axis && k < 9; ++k) extra.axes[k / 3][k % 3] = memory[5 + k];
        for (uint32_t first = 0; first < looks.slots(); first += lot) {
            const uint32_t count = looks.write({first, std::min(first + lot, looks.slots())}, {basic, &extra, 0});
            if (extra.axes[0][0]) find_lock_axes(extra, count);
            for (uint32_t i = 0; i < count; ++i) {
                const float size = desc.size_unit == SizeUnit::pixels ? 0 : basic.size[i];
                const float stretch =
                    extra.axes[0][0]
                        ? glm::length(glm::vec3(extra.axes[0][0][i], extra.axes[0][1][i], extra.axes[0][2][i]))
                        : 1;
                box.include({basic.x[i], basic.y[i], basic.z[i]}, glm::vec3(size * per_size * stretch));
            }
        }
    }

    std::vector<float> shares_; // of the way from one particle to the next, for each piece
};

} // namespace

std::unique_ptr<Batcher> make_ribbon_batcher(const BatchSource& source) {
    return std::make_unique<RibbonBatcher>(source);
}

} // namespace hibana
