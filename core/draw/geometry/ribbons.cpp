// Joins the particles of each strand into a strip, in order of birth.
#include "core/base/radix_sort.hpp"
#include "core/draw/eye.hpp"
#include "core/draw/geometry/strip_kernels.hpp"
#include "core/draw/kernels.hpp"
#include "core/draw/triangle_writer.hpp"

#include <glm/geometric.hpp>

#include <cmath>
#include <numeric>

namespace hibana {
namespace {

// Catmull-Rom's curve from b to c.
glm::vec3 through_points(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, const glm::vec3& d, float t) {
    return b + (c - a + (2.0f * a - 5.0f * b + 4.0f * c - d + (3.0f * (b - c) + d - a) * t) * t) * (t / 2);
}

class RibbonBatcher : public StripBatcher {
public:
    explicit RibbonBatcher(const BatchSource& source)
        : StripBatcher(source, source.material.desc.ribbon, source.material.desc.ribbon.width_along) {
        entries_per_particle = static_cast<uint32_t>(strip.smoothing);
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
        const auto [strands, indices, spare] = open.scratch;
        for (uint32_t i = 0; i < count; ++i) strands[i] = looks.pool().bits(program.layout.strand, open.extra.slot[i]);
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
            shade_along(looks, open.batch, points);
            if (open.batch.uv_offset[0] || open.batch.second_offset[0])
                place_textures(looks, open, particles, points, number);
            end = points.end;
        }
        return end - at;
    }

    void bound(const Looks& looks, BoundingBox& box) const override {
        BoundingBox own;
        if (program.posed || strip.lock == StripLock::axis) bound_posed(looks, reach() * widest, own);
        else draw_kernels_for(target).bound_plain(looks.inputs(), looks.slots(), {reach() * widest, 0, false}, own);
        if (own.empty()) return;
        // The curve overshoots its points by at most an eighth of their range.
        const glm::vec3 margin = strip.smoothing > 1 ? (own.max - own.min) / 8.0f : glm::vec3(0);
        box.include(own.min, margin);
        box.include(own.max, margin);
    }

private:
    glm::vec3 lock_axis_of(const ExtraLooks& looks, uint32_t i) const {
        glm::vec3 sum(0);
        for (int axis = 0; axis < 3; ++axis)
            sum += glm::vec3(looks.axes[axis][0][i], looks.axes[axis][1][i], looks.axes[axis][2][i]) * lock_axis[axis];
        return sum;
    }

    void join(const OpenBatch& open, std::span<const uint32_t> particles, Slice points) const {
        const BasicLooks& from = open.basic;
        const hibana_batch& to = open.batch;
        const float* const* locks = lock_arrays(to);
        const float* const positions[] = {to.x, to.y, to.z};
        const auto set = [](const float* const* arrays, uint32_t i, const glm::vec3& value) {
            for (int k = 0; k < 3; ++k) writable(arrays[k])[i] = value[k];
        };
        const auto last = static_cast<float>(points.size() - 1);
        for (uint32_t i = points.begin; i < points.end; ++i)
            writable(to.along)[i] = static_cast<float>(i - points.begin) / last;

        const uint32_t step = entries_per_particle;
        for (uint32_t n = 0, i = points.begin; n < particles.size(); ++n, i += step) {
            const uint32_t k = particles[n];
            set(positions, i, {from.x[k], from.y[k], from.z[k]});
            writable(to.size)[i] = from.size[k];
            writable(to.color)[i] = from.color[k];
            if (to.brightness) writable(to.brightness)[i] = open.extra.brightness[k];
            if (locks) set(locks, i, lock_axis_of(open.extra, k));
        }
        for (uint32_t i = points.begin; step > 1 && i + 1 < points.end; i += step) {
            // Past an end the curve goes straight on.
            const auto curve = [&](const float* const* arrays, float t) {
                const auto get = [&](uint32_t k) { return glm::vec3(arrays[0][k], arrays[1][k], arrays[2][k]); };
                const glm::vec3 b = get(i), c = get(i + step);
                return through_points(i > points.begin ? get(i - step) : 2.0f * b - c, b, c,
                                      i + 2 * step < points.end ? get(i + 2 * step) : 2.0f * c - b, t);
            };
            for (uint32_t piece = 1; piece < step; ++piece) {
                const float t = static_cast<float>(piece) / static_cast<float>(step);
                set(positions, i + piece, curve(positions, t));
                if (locks) set(locks, i + piece, curve(locks, t));
                for (const float* array : {to.size, to.brightness})
                    if (array) writable(array)[i + piece] = array[i] + (array[i + step] - array[i]) * t;
                writable(to.color)[i + piece] = mix_colors(color_at(to.color, i), color_at(to.color, i + step), t);
            }
        }
    }

    void shade_along(const Looks& looks, const hibana_batch& batch, Slice points) const {
        if (!width_along.is_one() || !strip.color_along.keys.empty() || batch.edge_color[0])
            strip_look_kernels_for(target).shade_ribbon(*this, batch, points, looks.hue_shift());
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

    void bound_posed(const Looks& looks, float per_size, BoundingBox& box) const {
        constexpr uint32_t lot = 128;
        float memory[14][lot + max_lanes];
        const BasicLooks basic{memory[0], memory[1], memory[2], memory[3], reinterpret_cast<uint32_t*>(memory[4])};
        ExtraLooks extra;
        for (size_t k = 0; strip.lock == StripLock::axis && k < 9; ++k) extra.axes[k / 3][k % 3] = memory[5 + k];
        for (uint32_t first = 0; first < looks.slots(); first += lot) {
            const uint32_t count = looks.write({first, std::min(first + lot, looks.slots())}, {basic, &extra, 0});
            for (uint32_t i = 0; i < count; ++i) {
                const float size = desc.size_unit == SizeUnit::pixels ? 0 : basic.size[i];
                const float stretch = extra.axes[0][0] ? glm::length(lock_axis_of(extra, i)) : 1;
                box.include({basic.x[i], basic.y[i], basic.z[i]}, glm::vec3(size * per_size * stretch));
            }
        }
    }
};

} // namespace

std::unique_ptr<Batcher> make_ribbon_batcher(const BatchSource& source) {
    return std::make_unique<RibbonBatcher>(source);
}

} // namespace hibana
