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
        vectors_spanned_ = static_cast<uint32_t>(hn::GetLane(hn::MaxOfLanes(di, offsets_))) / lanes + 1;
    }

    HWY_INLINE bool all_have_parents() const { return all_; }
    HWY_INLINE Mask has_parent() const { return has_parent_; }

    // One of the pose columns; zero where there is no parent at all.
    HWY_INLINE Floats get(uint32_t pose_column) const {
        if (!any_) return splat(0);
        const float* values = columns_[pose_column] + first_;
        if (vectors_spanned_ > 2) return hn::GatherIndex(df, values, offsets_);
        // Shuffling a vector or two is several times faster than gathering.
        const auto within = hn::IndicesFromVec(df, hn::And(offsets_, hn::Set(di, lanes - 1)));
        const Floats low = hn::TableLookupLanes(hn::LoadU(df, values), within);
        if (vectors_spanned_ == 1) return low;
        const Mask is_low = hn::RebindMask(df, hn::Lt(offsets_, hn::Set(di, lanes)));
        return select(is_low, low, hn::TableLookupLanes(hn::LoadU(df, values + lanes), within));
    }
    HWY_INLINE V3 get3(uint32_t first) const { return {get(first), get(first + 1), get(first + 2)}; }
    HWY_INLINE M3 get9(uint32_t first) const { return {get3(first), get3(first + 3), get3(first + 6)}; }

    // A size or a colour, from the parent or from the child's own column.
    HWY_INLINE Floats inherited(Inherit when, uint32_t pose_column, uint32_t own_column) const {
        const Floats own = row_.get(own_column);
        return when == Inherit::always ? select(has_parent_, get(pose_column), own) : own;
    }

private:
    Pool columns_;
    Row row_;
    hn::Vec<decltype(di)> offsets_;
    Mask has_parent_;
    uint32_t first_ = 0;
    uint32_t vectors_spanned_ = 1;
    bool any_, all_;
};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
