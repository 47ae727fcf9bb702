// Each lane walks back along one particle's trail. Times are ticks before the present.
#include "core/draw/geometry/strip_kernels.hpp"

#include <cstring>
#include <utility>

#include "core/draw/array_vectors.hpp"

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
template <class Entry, class Vector>
HWY_INLINE void scatter(const Entry* array, const uint32_t (&index)[lanes], Vector values) {
    HWY_ALIGN uint32_t bits[lanes];
    hn::Store(hn::BitCast(du, values), du, bits);
    auto* const out = writable(array);
    HIBANA_UNROLL(16)
    for (uint32_t lane = 0; lane < lanes; ++lane) std::memcpy(out + index[lane], bits + lane, sizeof bits[0]);
}

class TrailLanes {
public:
    HWY_INLINE TrailLanes(const StripBatcher& batcher, const Looks& looks, const TrailHeads& heads,
                          const hibana_batch& batch, Lanes lot)
        : batcher_(batcher), looks_(looks), heads_(heads), batch_(batch), settings_(looks.inputs().settings),
          layout_(looks.program().layout), memory_(looks.trail_memory()), lot_(lot) {
        const Mask real = before(lot.first, heads.count);
        slots_ = hn::BitCast(di, select(real, lot.get(heads.extra.slot), splat_u32(0)));
        const uint32_t last_slot = heads.extra.slot[std::min(lot.first + lanes, heads.count) - 1];
        low_slot_ = heads.extra.slot[lot.first];
        high_slot_ = std::max(last_slot + 1, low_slot_ + lanes) - lanes;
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
        for (uint32_t& start : starts) at += std::exchange(start, at);
        next_ = hn::Load(du, starts);
        spare_ = splat_u32(spare);
        if (heads_.pieces > 1) lay_curves();
        else lay_lines();
        return at;
    }

private:
    HWY_INLINE Floats pick(const float* values, uint32_t first) const {
        const auto lane = hn::And(slots_ - hn::Set(di, static_cast<int32_t>(first)), hn::Set(di, lanes - 1));
        return hn::TableLookupLanes(hn::LoadU(df, values + first), hn::IndicesFromVec(df, lane));
    }

    // Holes are few, so two vectors nearly always hold all the slots, and picking from those beats a gather.
    HWY_INLINE Floats gather(uint32_t column) const {
        const float* values = looks_.pool()[column];
        if (high_slot_ - low_slot_ > lanes) return hn::GatherIndex(df, values, slots_);
        return select(hn::RebindMask(df, hn::Lt(slots_, hn::Set(di, static_cast<int32_t>(high_slot_)))),
                      pick(values, low_slot_), pick(values, high_slot_));
    }
    HWY_INLINE V3 gather3(uint32_t column) const { return {gather(column), gather(column + 1), gather(column + 2)}; }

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
            for (uint32_t piece = 0; piece < heads_.pieces; ++piece)
                count = select(hn::And(goes_on, hn::Lt(piece_time(newer, ago, piece), length_)), count + splat_u32(1),
                               count);
            newer = select(goes_on, ago, newer);
        }
        return count;
    }

    HWY_INLINE Uints levels(const GradientRamp& ramp, Floats along) const {
        const Rgba tint = with_hue(evaluate(ramp, along), settings_.hue_shift);
        const float* const* own = heads_.extra.exact_color;
        const Uints r = truncated(saturate(lot_.get(own[0]) * tint.r) * 255.0f + 0.5f),
                    g = truncated(saturate(lot_.get(own[1]) * tint.g) * 255.0f + 0.5f);
        const Uints b = truncated(saturate(lot_.get(own[2]) * tint.b) * 255.0f + 0.5f),
                    a = truncated(saturate(lot_.get(own[3]) * tint.a) * 255.0f + 0.5f);
        return hn::Or(hn::Or(r, hn::ShiftLeft<8>(g)), hn::Or(hn::ShiftLeft<16>(b), hn::ShiftLeft<24>(a)));
    }

    void add_point(Mask wanted, const Knot& point) {
        HWY_ALIGN uint32_t index[lanes];
        hn::Store(select(wanted, next_, spare_), du, index);
        next_ = select(wanted, next_ + splat_u32(1), next_);
        const Floats along =
            minimum((point.ago - head_ago_) / maximum(length_ - head_ago_, splat(trail_instant)), splat(1));
        scatter(batch_.along, index, along);
        scatter(batch_.x, index, point.position.x);
        scatter(batch_.y, index, point.position.y);
        scatter(batch_.z, index, point.position.z);
        scatter(batch_.size, index,
                lot_.get(heads_.basic.size) * batcher_.desc.trail.width *
                    positive_part(evaluate_inline(batcher_.width_along, along)));
        scatter(batch_.color, index, levels(batcher_.color_along, along));
        for (const TrailHeads::Copy& copy : heads_.copies) scatter(copy.to, index, lot_.get(copy.from));
        if (batch_.edge_color[0]) scatter(batch_.edge_color[0], index, levels(batcher_.edge_color_along, along));
        if (const float* const* locks = batcher_.lock_arrays(batch_)) {
            const V3& axis = layout_.trail_axis ? point.axis : plane_normal_;
            scatter(locks[0], index, axis.x);
            scatter(locks[1], index, axis.y);
            scatter(locks[2], index, axis.z);
        }
    }

    HWY_INLINE void lay_lines() {
        Knot newer = head();
        plane_normal_ = newer.axis;
        add_point(drawn_, newer);
        for (uint32_t n = 0; n < layout_.trail_slots; ++n) {
            const Mask goes_on = reaches(newer.ago, moment(n));
            if (!any(goes_on)) continue;
            Knot older = knot(n);
            // The tail slides between two moments, so that it does not jump from one to the next.
            if (const Mask past = hn::And(goes_on, hn::Gt(older.ago, length_)); any(past)) {
                const Floats share = (length_ - newer.ago) / (older.ago - newer.ago);
                older = select_knot(
                    past, {older.ago, lerp(newer.position, older.position, share), lerp(newer.axis, older.axis, share)},
                    older);
            }
            add_point(goes_on, older);
            newer = select_knot(goes_on, older, newer);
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
        add_point(drawn_,
                  heads_.head_on_orbit ? Knot{first.ago, newer.position + orbit_at(first.ago), first.axis} : first);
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
                add_point(wanted, {ago, path.at(t) + orbit_at(ago), turn.at(t)});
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
    const TrailMemory memory_;
    const Lanes lot_;

    hn::Vec<hn::ScalableTag<int32_t>> slots_;
    uint32_t low_slot_, high_slot_; // where the vectors begin that hold the first and the last of them
    Floats age_, length_;
    Floats head_ago_; // 0, unless the particle has died
    V3 plane_normal_;
    Uints next_, spare_; // where each lane's next point goes, and where unwanted ones do
    Mask ended_, drawn_;
};

uint32_t lay_trails(const StripBatcher& batcher, const Looks& looks, const TrailHeads& heads, const hibana_batch& batch,
                    uint32_t at, uint32_t spare) {
    uint32_t end = at;
    for (Lanes lot{0}; lot.first < heads.count; lot.first += lanes)
        end = TrailLanes(batcher, looks, heads, batch, lot).lay(end, spare);
    return end - at;
}

void shade_ribbon(const StripBatcher& batcher, const hibana_batch& batch, Slice points, float hue_shift) {
    for (Lanes at{points.begin}; at.first < points.end; at.first += lanes) {
        const Floats along = at.get(batch.along);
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
