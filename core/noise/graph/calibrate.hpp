// The two constants of a graph that no formula gives. Each is measured at a fixed set of points, so it is the same
// wherever and whenever the field is sampled, and on every processor.
#pragma once

#include "core/noise/graph/compile.hpp"

#include <map>

namespace hibana {

// Measures each field's range once.
class RangeFinder {
public:
    RangeFinder(FieldList fields, SimdTarget target) : fields_(fields), target_(target) {}

    RangeStretch range_of(const FieldDesc& field);

    // Options whose `range_of` is this finder's.
    CompileOptions options();

private:
    FieldList fields_;
    SimdTarget target_;
    std::map<const FieldDesc*, RangeStretch> known_;
};

// Sets the graph's `difference_step`, and the `curl_gain` that makes its curl's typical length 1.
void calibrate_curl(FieldGraph& graph, const FieldDesc& field, bool in_space, SimdTarget target);

} // namespace hibana
