// What a vector of children takes from its parents. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

class ParentLanes {
public:
    // Lanes outside `wanted` may hold any bits, and get values that mean nothing.
    HWY_INLINE ParentLanes(const ParentPoses& parents, const Row& row, uint32_t column, Mask wanted)
        : columns_(parents.columns), row_(row) {
        const auto slots = hn::BitCast(di, row.get(column));
        const auto named = hn::And(hn::RebindMask(di, wanted), hn::Gt(slots, hn::Set(di, -1)));
        has_parent_ = parents.source == ParentPoses::Source::stored ? hn::FirstN(df, 0) : hn::RebindMask(df, named);
        any_ = any(has_parent_);
        all_ = !any(hn::AndNot(has_parent_, wanted));
        offsets_ = hn::Zero(di);
        if (!any_ || parents.source == ParentPoses::Source::one) return;

        // Neighbours in a pool were born together, so their parents are nearly always neighbours too.
        const auto least = hn::MinOfLanes(di, hn::IfThenElse(named, slots, hn::Set(di, INT32_MAX)));
        first_ = static_cast<uint32_t>(hn::GetLane(least));
        offsets_ = hn::IfThenElseZero(named, hn::Sub(slots, least));
        near_ = hn::AllTrue(di, hn::Lt(offsets_, hn::Set(di, 2 * lanes)));
        high_ = hn::AllTrue(di, hn::Lt(offsets_, hn::Set(di, lanes))) ? 0 : lanes;
    }

    HWY_INLINE bool all_have_parents() const { return all_; }
    HWY_INLINE Mask has_parent() const { return has_parent_; }

    // Some of the pose columns; zero where there is no parent at all.
    template <size_t count>
    HWY_INLINE std::array<Floats, count> get(uint32_t pose_column) const {
        std::array<Floats, count> values;
        if (HWY_UNLIKELY(!any_ || !near_)) {
            HIBANA_UNROLL(1)
            for (Floats& value : values)
                value = any_ ? hn::GatherIndex(df, columns_[pose_column++] + first_, offsets_) : splat(0);
            return values;
        }
        // Shuffling two vectors is several times faster than gathering.
        const auto within = hn::IndicesFromVec(df, hn::And(offsets_, hn::Set(di, lanes - 1)));
        const Mask is_low = hn::RebindMask(df, hn::Lt(offsets_, hn::Set(di, lanes)));
        HIBANA_UNROLL(9)
        for (Floats& value : values) {
            const float* column = columns_[pose_column++] + first_;
            value = select(is_low, hn::TableLookupLanes(hn::LoadU(df, column), within),
                           hn::TableLookupLanes(hn::LoadU(df, column + high_), within));
        }
        return values;
    }
    HWY_INLINE V3 get3(uint32_t first) const {
        const auto v = get<3>(first);
        return {v[0], v[1], v[2]};
    }
    HWY_INLINE M3 get9(uint32_t first) const {
        const auto v = get<9>(first);
        return {{v[0], v[1], v[2]}, {v[3], v[4], v[5]}, {v[6], v[7], v[8]}};
    }

    // A size or a colour, from the parent or from the child's own column.
    HWY_INLINE Floats inherited(Inherit when, uint32_t pose_column, uint32_t own_column) const {
        const Floats own = row_.get(own_column);
        return when == Inherit::always ? select(has_parent_, get<1>(pose_column)[0], own) : own;
    }

private:
    Pool columns_;
    Row row_;
    hn::Vec<decltype(di)> offsets_;
    Mask has_parent_;
    uint32_t first_ = 0;
    uint32_t high_ = 0; // where the second vector begins; 0 when none is needed, as it could pass the column's end
    bool near_ = true;  // two vectors hold all the parents
    bool any_, all_;
};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
