// What a vector of children takes from its parents. Only for *.simd.cpp files.
#pragma once

#include "core/sim/kernels/particle_vectors.hpp"

HWY_BEFORE_NAMESPACE();
namespace hibana::HIBANA_TARGET {

class ParentLanes {
public:
    // Lanes outside `wanted` may hold any bits, and get values that mean nothing.
    HWY_INLINE ParentLanes(const ParentPoses& parents, const Row& row, uint32_t column, Mask wanted)
        : nearest_{parents.columns, 0}, offsets_(hn::Zero(di)) {
        const auto slots = hn::BitCast(di, row.get(column));
        const auto named = hn::And(hn::RebindMask(di, wanted), hn::Gt(slots, hn::Set(di, -1)));
        has_parent_ = parents.source == ParentPoses::Source::stored ? hn::FirstN(df, 0) : hn::RebindMask(df, named);
        all_ = !any(hn::AndNot(has_parent_, wanted));
        if (!any(has_parent_) || parents.source == ParentPoses::Source::one) return;

        // Neighbours in a pool were born together, so their parents are nearly always neighbours too.
        const auto least = hn::MinOfLanes(di, hn::IfThenElse(named, slots, hn::Set(di, INT32_MAX)));
        nearest_.slot = static_cast<uint32_t>(hn::GetLane(least));
        offsets_ = hn::IfThenElseZero(named, hn::Sub(slots, least));
        in_one_vector_ = hn::AllTrue(di, hn::Lt(offsets_, hn::Set(di, lanes)));
    }

    HWY_INLINE bool all_have_parents() const { return all_; }
    HWY_INLINE Mask has_parent() const { return has_parent_; }

    // Three pose columns. Shuffling is several times faster than gathering.
    HWY_INLINE V3 get3(uint32_t pose_column) const {
        if (HWY_UNLIKELY(!in_one_vector_)) return get3_apart(nearest_, pose_column, offsets_);
        return shuffled(nearest_.get3(pose_column), offsets_);
    }

    // A size or a colour, from the parent or from the child's own column.
    HWY_INLINE Floats inherited(const Row& row, Inherit when, uint32_t pose_column, uint32_t own_column) const {
        const Floats own = row.get(own_column);
        if (when != Inherit::always) return own;
        return select(has_parent_, hn::GatherIndex(df, nearest_.at(pose_column), offsets_), own);
    }

private:
    using Offsets = hn::Vec<decltype(di)>;

    static HWY_INLINE V3 shuffled(const V3& values, Offsets offsets) {
        const auto order = hn::IndicesFromVec(df, offsets);
        return {hn::TableLookupLanes(values.x, order), hn::TableLookupLanes(values.y, order),
                hn::TableLookupLanes(values.z, order)};
    }

    static HWY_NOINLINE V3 get3_apart(Row nearest, uint32_t column, Offsets offsets) {
        if (!hn::AllTrue(di, hn::Lt(offsets, hn::Set(di, 2 * lanes))))
            return {hn::GatherIndex(df, nearest.at(column), offsets),
                    hn::GatherIndex(df, nearest.at(column + 1), offsets),
                    hn::GatherIndex(df, nearest.at(column + 2), offsets)};
        const Offsets within = hn::And(offsets, hn::Set(di, lanes - 1));
        return select(hn::RebindMask(df, hn::Eq(within, offsets)), shuffled(nearest.get3(column), within),
                      shuffled(Row{nearest.pool, nearest.slot + lanes}.get3(column), within));
    }

    Row nearest_; // the first parent; slot 0 when there is none
    Offsets offsets_;
    Mask has_parent_;
    bool all_;
    bool in_one_vector_ = true;
};

} // namespace hibana::HIBANA_TARGET
HWY_AFTER_NAMESPACE();
