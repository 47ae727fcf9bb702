// What a vector of children takes from its parents. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

class ParentLanes {
public:
    // Lanes outside `wanted` may hold any bits, and get values that mean nothing.
    HWY_INLINE void find(const ParentPoses& parents, const Row& row, uint32_t column, Mask wanted) {
        columns_ = &parents.columns;
        const auto slots = hn::BitCast(di, row.get(column));
        const auto named = hn::And(hn::RebindMask(di, wanted), hn::Gt(slots, hn::Set(di, -1)));
        has_parent_ = parents.source == ParentPoses::Source::stored ? hn::FirstN(df, 0) : hn::RebindMask(df, named);
        any_ = any(has_parent_);
        all_ = !any(hn::AndNot(has_parent_, wanted));
        offsets_ = hn::Zero(di);
        first_ = 0;
        spills_ = false;
        near_ = true;
        if (!any_ || parents.source == ParentPoses::Source::one) return;

        // Neighbours in a pool were born together, so their parents are nearly always neighbours too.
        const auto least = hn::MinOfLanes(di, hn::IfThenElse(named, slots, hn::Set(di, INT32_MAX)));
        first_ = static_cast<uint32_t>(hn::GetLane(least));
        offsets_ = hn::IfThenElseZero(named, hn::Sub(slots, least));
        near_ = hn::AllTrue(di, hn::Lt(offsets_, hn::Set(di, 2 * lanes)));
        spills_ = !hn::AllTrue(di, hn::Lt(offsets_, hn::Set(di, lanes)));
    }

    HWY_INLINE bool all_have_parents() const { return all_; }
    HWY_INLINE Mask has_parent() const { return has_parent_; }

    // Three pose columns; zero where there is no parent at all.
    HWY_INLINE void get3(uint32_t pose_column, V3& values) const {
        if (HWY_UNLIKELY(!any_ || !near_)) return gather3(pose_column, values);
        // Shuffling one or two vectors is several times faster than gathering.
        const float* const x = (*columns_)[pose_column] + first_;
        const uint32_t stride = columns_->stride;
        const V3 low = shuffled(x, stride);
        const Mask is_low = hn::RebindMask(df, hn::Lt(offsets_, hn::Set(di, lanes)));
        values = spills_ ? select(is_low, low, shuffled(x + lanes, stride)) : low;
    }

    // A size or a colour, from the parent or from the child's own column.
    HWY_INLINE Floats inherited(const Row& row, Inherit when, uint32_t pose_column, uint32_t own_column) const {
        const Floats own = row.get(own_column);
        return when == Inherit::always ? select(has_parent_, gather(pose_column), own) : own;
    }

private:
    HWY_INLINE V3 shuffled(const float* x, size_t stride) const {
        const auto within = hn::IndicesFromVec(df, hn::And(offsets_, hn::Set(di, lanes - 1)));
        return {hn::TableLookupLanes(hn::LoadU(df, x), within), hn::TableLookupLanes(hn::LoadU(df, x + stride), within),
                hn::TableLookupLanes(hn::LoadU(df, x + 2 * stride), within)};
    }

    HWY_INLINE Floats gather(uint32_t pose_column) const {
        return any_ ? hn::GatherIndex(df, (*columns_)[pose_column] + first_, offsets_) : splat(0);
    }

    HWY_NOINLINE void gather3(uint32_t first, V3& values) const {
        values = {gather(first), gather(first + 1), gather(first + 2)};
    }

    const Pool* columns_;
    hn::Vec<decltype(di)> offsets_;
    Mask has_parent_;
    uint32_t first_;
    bool spills_; // some parent lies past the first vector
    bool near_;   // two vectors hold all the parents
    bool any_, all_;
};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
