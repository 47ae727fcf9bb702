// Each lane walks back along one particle's trail. Times are ticks before the present.
#include "core/draw/geometry/strip_kernels.hpp"

#include <cstring>
#include <utility>

#include "core/draw/array_vectors.hpp"
#include "core/platform/permutes.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {
namespace {

// Points closer in time than this are one point.
constexpr float trail_instant = 1e-2f;

// A remembered moment, with the trail's position and lock axis then.
struct Knot {
    Floats ago;
    V3 position, axis;
};

HWY_INLINE Knot select_knot(Mask mask, const Knot& yes, const Knot& no) {
    return {select(mask, yes.ago, no.ago), select(mask, yes.position, no.position), select(mask, yes.axis, no.axis)};
}

// A cubic between two knots that is exact for a steady acceleration. It is straight across a bounce, and at an end it
// bends as it does at its other one.
struct TrailCurve {
    V3 start, chord, start_lean, end_lean; // the last two are how the tangents differ from the chord

    TrailCurve(const V3& before, const V3& from, const V3& to, const V3& after, const Floats (&spans)[3])
        : start(from), chord(to - from) {
        Mask smooth[2];
        V3 leans[2];
        for (int end = 0; end < 2; ++end) {
            const Floats span = spans[2 * end];
            const V3 other = (end ? after - to : from - before) * (spans[1] / maximum(span, splat(trail_instant)));
            smooth[end] = hn::And(hn::Ge(span, splat(trail_instant)),
                                  hn::Gt(dot(other, chord), length(other) * length(chord) * 0.3f));
            leans[end] = (other - chord) * (spans[1] / maximum(span + spans[1], splat(trail_instant)));
        }
        const V3 zero = splat(glm::vec3(0));
        start_lean = select(smooth[0], leans[0], select(smooth[1], zero - leans[1], zero));
        end_lean = select(smooth[1], leans[1], zero - start_lean);
    }

    HWY_INLINE V3 at(Floats t) const {
        return start + chord * t + (start_lean * (1.0f - t) - end_lean * t) * (t * (1.0f - t));
    }
};

// Lane by lane, which on AMD's processors is several times as fast as their scatter instruction.
class Scatter {
public:
    HWY_INLINE explicit Scatter(Uints indices) { hn::Store(indices, du, indices_); }

    template <class Entry>
    HWY_INLINE void put(const Entry* array, Floats values) const {
        HWY_ALIGN uint32_t bits[lanes];
        hn::Store(bits_of(values), du, bits);
        auto* const out = writable(array);
        HIBANA_UNROLL(16)
        for (uint32_t lane = 0; lane < lanes; ++lane) std::memcpy(out + indices_[lane], bits + lane, sizeof bits[0]);
    }

private:
    HWY_ALIGN uint32_t indices_[lanes];
};

class TrailLanes {
public:
    HWY_INLINE TrailLanes(const StripBatcher& batcher, const Looks& looks, const TrailHeads& heads,
                          const TrailMemory& memory, const hibana_batch& batch, Lanes lot)
        : batcher_(batcher), looks_(looks), heads_(heads), batch_(batch), settings_(looks.inputs().settings),
          layout_(looks.program().layout), pool_(looks.pool()), memory_(memory), lot_(lot) {
        const Mask real = before(lot.first, heads.count);
        slots_ = hn::BitCast(di, select(real, lot.get(heads.extra.slot), splat_u32(0)));
        const uint32_t last_slot = heads.extra.slot[std::min(lot.first + lanes, heads.count) - 1];
        low_slot_ = heads.extra.slot[lot.first];
        high_slot_ = std::max(last_slot + 1, low_slot_ + lanes) - lanes;
        is_low_ = hn::RebindMask(df, hn::Lt(slots_, hn::Set(di, static_cast<int32_t>(high_slot_))));
        const Uints first = select(is_low_, splat_u32(low_slot_), splat_u32(high_slot_));
        lanes_ = hn::And(hn::BitCast(du, slots_) - first, splat_u32(lanes - 1));
        age_ = positive_part(looks.inputs().particles.now + settings_.since_tick - gather(column::birth));
        const float duration = batcher.desc.trail.duration * ticks_per_second;
        length_ = minimum(age_, splat(duration));
        head_ago_ = splat(0);
        ended_ = hn::FirstN(df, 0);
        if (layout_.linger) {
            const Floats kept_until = gather(layout_.linger);
            ended_ = hn::Gt(kept_until, splat(0));
            head_ago_ = select(ended_, positive_part(age_ - (kept_until - duration)), head_ago_);
        }
        drawn_ = hn::And(real, hn::Ge(length_ - head_ago_, splat(trail_instant)));
    }

    // Returns the index after the last point.
    HWY_INLINE uint32_t lay(uint32_t at, uint32_t spare) {
        HWY_ALIGN uint32_t starts[lanes];
        hn::Store(count_points(), du, starts);
        HIBANA_UNROLL(16)
        for (uint32_t& start : starts) at += std::exchange(start, at);
        next_ = hn::Load(du, starts);
        spare_ = splat_u32(spare);
        width_ = lot_.get(heads_.basic.size) * batcher_.desc.trail.width;
        if (batcher_.color_along.steps.empty()) color_ = levels(batcher_.color_along, splat(0));
        if (heads_.pieces > 1) lay_curves();
        else lay_lines();
        return at;
    }

private:
    // Holes are few, so two vectors nearly always hold all the slots, and picking from those beats a gather.
    HWY_INLINE Floats gather(const float* values) const {
        if (HWY_UNLIKELY(high_slot_ - low_slot_ > lanes)) return hn::GatherIndex(df, values, slots_);
        return select(is_low_, permute(hn::LoadU(df, values + low_slot_), lanes_),
                      permute(hn::LoadU(df, values + high_slot_), lanes_));
    }
    HWY_INLINE Floats gather(uint32_t column) const { return gather(pool_[column]); }
    HWY_INLINE V3 gather3(uint32_t column) const {
        const float* const x = pool_[column];
        return {gather(x), gather(x + pool_.stride), gather(x + size_t{2} * pool_.stride)};
    }

    HWY_INLINE V3 position_in(uint32_t column) const {
        const V3 stored = gather3(column);
        return (memory_.to_world ? place(*memory_.to_world, stored) : stored) + splat(settings_.anchor);
    }
    HWY_INLINE V3 axis_in(uint32_t column) const {
        if (!layout_.trail_axis) return splat(glm::vec3(0));
        const V3 stored = gather3(column);
        return memory_.to_world ? (memory_.to_world->axes * stored) * splat(1 / std::max(settings_.scale, 1e-12f))
                                : stored;
    }

    // Moments before a particle's birth remember its birthplace.
    HWY_INLINE Floats moment(uint32_t n) const { return minimum(splat(memory_.ticks_ago(n)), age_); }

    HWY_INLINE Knot knot(uint32_t n) const {
        const uint32_t ring = 3 * memory_.ring_slot(n);
        return {moment(n), position_in(layout_.trail + ring), axis_in(layout_.trail_axis + ring)};
    }

    HWY_NOINLINE Knot head() const {
        const float* const position[] = {heads_.basic.x, heads_.basic.y, heads_.basic.z};
        Knot now{head_ago_, lot_.get3(position), splat(glm::vec3(0))};
        for (int k = 0; heads_.extra.axes[0][0] && k < 3; ++k)
            now.axis = now.axis + lot_.get3(heads_.extra.axes[k]) * splat(batcher_.lock_axis[k]);
        if (!any(ended_)) return now;
        now.position = select(ended_, position_in(layout_.trail + 3 * layout_.trail_slots), now.position);
        if (layout_.trail_axis)
            now.axis = select(ended_, axis_in(layout_.trail_axis + 3 * layout_.trail_slots), now.axis);
        return now;
    }

    // The lanes whose trail goes on from `newer` to this moment.
    HWY_INLINE Mask reaches(Floats newer, Floats ago) const {
        return hn::And(hn::And(drawn_, hn::Lt(newer, length_)), hn::Ge(ago - head_ago_, splat(trail_instant)));
    }

    HWY_INLINE Floats piece_time(Floats newer, Floats older, uint32_t piece) const {
        return lerp(newer, older, splat(static_cast<float>(piece) / static_cast<float>(heads_.pieces)));
    }

    HWY_INLINE Uints count_points() const {
        Uints count = select(drawn_, splat_u32(1), splat_u32(0));
        Floats newer = head_ago_;
        for (uint32_t n = 0; n < layout_.trail_slots; ++n) {
            const Floats ago = moment(n);
            const Mask goes_on = reaches(newer, ago);
            count = select(goes_on, count + splat_u32(1), count);
            for (uint32_t piece = 1; piece < heads_.pieces; ++piece)
                count = select(hn::And(goes_on, hn::Lt(piece_time(newer, ago, piece), length_)), count + splat_u32(1),
                               count);
            newer = select(goes_on, ago, newer);
        }
        return count;
    }

    HWY_NOINLINE Uints levels(const GradientRamp& ramp, Floats along) const {
        const Rgba tint = with_hue(evaluate(ramp, along), settings_.hue_shift);
        const auto level = [&](size_t channel, Floats factor) HIBANA_VECTOR_LAMBDA {
            const Floats value = saturate(lot_.get(heads_.extra.exact_color[channel]) * factor);
            return bits_of(hn::Floor(value * 255.0f + 0.5f) + 0x1p23f);
        };
        return pack_levels(level(0, tint.r), level(1, tint.g), level(2, tint.b), level(3, tint.a));
    }

    HWY_INLINE void add_point(Mask wanted, const Knot& point) {
        const Floats along =
            minimum((point.ago - head_ago_) / maximum(length_ - head_ago_, splat(trail_instant)), splat(1));
        const Floats width = width_ * positive_part(evaluate_inline(batcher_.width_along, along));
        const Uints color = batcher_.color_along.steps.empty() ? color_ : levels(batcher_.color_along, along);
        const Scatter out(select(wanted, next_, spare_));
        next_ = select(wanted, next_ + splat_u32(1), next_);
        out.put(batch_.along, along);
        out.put(batch_.x, point.position.x);
        out.put(batch_.y, point.position.y);
        out.put(batch_.z, point.position.z);
        out.put(batch_.size, width);
        out.put(batch_.color, from_bits(color));
        for (const TrailHeads::Copy& copy : heads_.copies) out.put(copy.to, lot_.get(copy.from));
        if (batch_.geometry == HIBANA_GEOMETRY_STRIPS) add_strip_parts(out, along, point.axis);
    }

    HWY_NOINLINE void add_strip_parts(Scatter out, Floats along, V3 axis) const {
        if (batch_.edge_color[0]) out.put(batch_.edge_color[0], from_bits(levels(batcher_.edge_color_along, along)));
        const float* const* locks = batcher_.lock_arrays(batch_);
        if (!locks) return;
        if (!layout_.trail_axis) axis = plane_normal_;
        out.put(locks[0], axis.x);
        out.put(locks[1], axis.y);
        out.put(locks[2], axis.z);
    }

    HWY_NOINLINE void add_point_apart(Mask wanted, const Knot& point) { add_point(wanted, point); }

    HWY_INLINE void lay_lines() {
        Knot newer = head();
        plane_normal_ = newer.axis;
        add_point_apart(drawn_, newer);
        const bool has_axis = layout_.trail_axis != 0;
        for (uint32_t n = 0; n < layout_.trail_slots; ++n) {
            const Mask goes_on = reaches(newer.ago, moment(n));
            if (!any(goes_on)) continue;
            Knot older = knot(n);
            // The tail slides between two moments, so that it does not jump from one to the next.
            if (const Mask past = hn::And(goes_on, hn::Gt(older.ago, length_)); any(past)) {
                const Floats share = (length_ - newer.ago) / (older.ago - newer.ago);
                older.position = select(past, lerp(newer.position, older.position, share), older.position);
                if (has_axis) older.axis = select(past, lerp(newer.axis, older.axis, share), older.axis);
            }
            newer.ago = select(goes_on, older.ago, newer.ago);
            newer.position = select(goes_on, older.position, newer.position);
            if (has_axis) newer.axis = select(goes_on, older.axis, newer.axis);
            add_point(goes_on, newer);
        }
    }

    HWY_NOINLINE V3 orbit_at(Floats ago) const {
        if (!heads_.follows_orbit) return splat(glm::vec3(0));
        const Particles& particles = looks_.inputs().particles;
        const OrbitOffset offset = orbit_offset(particles, random_for(bits_of(gather(column::id)), particles.key),
                                                age_ - ago, gather(layout_.lifetime));
        return splat(heads_.orbit_axes[0]) * offset.u + splat(heads_.orbit_axes[1]) * offset.v;
    }

    // Between ticks a particle moves along its orbit's chord, as the drift kernel laid it.
    HWY_INLINE V3 orbit_of_head() const {
        const Floats from = minimum(splat(settings_.since_tick), age_);
        const Floats to =
            minimum(maximum(splat(settings_.since_tick - 1), age_ - gather(layout_.lifetime)), from - 1e-3f);
        return select(ended_, orbit_at(head_ago_), lerp(orbit_at(from), orbit_at(to), from / (from - to)));
    }

    HWY_NOINLINE Knot knot_without_orbit(uint32_t n) const {
        Knot made = knot(std::min(n, layout_.trail_slots - 1));
        made.position = made.position - orbit_at(made.ago);
        return made;
    }

    HWY_NOINLINE void lay_curves() {
        const Knot first = head();
        plane_normal_ = first.axis;
        Knot newer{first.ago, first.position - orbit_of_head(), first.axis}, newest = newer;
        add_point_apart(drawn_, heads_.head_on_orbit ? Knot{first.ago, newer.position + orbit_at(first.ago), first.axis}
                                                     : first);
        Knot oldest = knot_without_orbit(0);
        for (uint32_t n = 0; n < layout_.trail_slots; ++n) {
            const Knot older = std::exchange(oldest, knot_without_orbit(n + 1));
            const Mask goes_on = reaches(newer.ago, older.ago);
            if (!any(goes_on)) continue;
            const Floats spans[] = {newer.ago - newest.ago, older.ago - newer.ago, oldest.ago - older.ago};
            const TrailCurve path(newest.position, newer.position, older.position, oldest.position, spans);
            const TrailCurve turn(newest.axis, newer.axis, older.axis, oldest.axis, spans);
            for (uint32_t piece = 0; piece < heads_.pieces; ++piece) {
                const Mask wanted = hn::And(goes_on, hn::Lt(piece_time(newer.ago, older.ago, piece), length_));
                const Floats ago = minimum(piece_time(newer.ago, older.ago, piece + 1), length_);
                const Floats t = (ago - newer.ago) / maximum(spans[1], splat(1e-6f));
                add_point_apart(wanted, {ago, path.at(t) + orbit_at(ago), turn.at(t)});
            }
            newest = select_knot(goes_on, newer, newest);
            newer = select_knot(goes_on, older, newer);
        }
    }

    const StripBatcher& batcher_;
    const Looks& looks_;
    const TrailHeads& heads_;
    const hibana_batch& batch_;
    const LookSettings& settings_;
    const Layout& layout_;
    const Pool pool_;
    const TrailMemory& memory_;
    const Lanes lot_;

    hn::Vec<hn::ScalableTag<int32_t>> slots_;
    uint32_t low_slot_, high_slot_; // where the vectors begin that hold the first and the last of them
    Mask is_low_;
    Uints lanes_; // of each slot, within its vector
    Floats age_, length_;
    Floats head_ago_; // 0, unless the particle has died
    Floats width_;
    Uints color_; // while it is the same all along
    V3 plane_normal_;
    Uints next_, spare_; // where each lane's next point goes, and where unwanted ones do
    Mask ended_, drawn_;
};

uint32_t lay_trails(const StripBatcher& batcher, const Looks& looks, const TrailHeads& heads, const hibana_batch& batch,
                    uint32_t at, uint32_t spare) {
    const TrailMemory memory = looks.trail_memory();
    uint32_t end = at;
    for (Lanes lot{0}; lot.first < heads.count; lot.first += lanes)
        end = TrailLanes(batcher, looks, heads, memory, batch, lot).lay(end, spare);
    return end - at;
}

void shade_ribbon(const StripBatcher& batcher, const hibana_batch& batch, Slice points, float hue_shift) {
    const bool varies = !batcher.width_along.is_one() || !batcher.strip.color_along.keys.empty() || batch.edge_color[0];
    const Floats last = splat(static_cast<float>(points.size() - 1));
    for (Lanes at{points.begin}; at.first < points.end; at.first += lanes) {
        const Floats along = signed_to_float(iota(at.first - points.begin)) / last;
        at.set(batch.along, along);
        if (!varies) continue;
        const Rgba own = unpack(at.get(writable(batch.color)));
        at.set(batch.size, at.get(batch.size) * positive_part(evaluate(batcher.width_along, along)));
        at.set(batch.color, own * with_hue(evaluate(batcher.color_along, along), hue_shift));
        if (batch.edge_color[0])
            at.set(batch.edge_color[0], own * with_hue(evaluate(batcher.edge_color_along, along), hue_shift));
    }
}

} // namespace

const StripLookKernels strip_look_kernels{lay_trails, shade_ribbon};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
