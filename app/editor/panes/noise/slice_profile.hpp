#pragma once

#include <vector>

namespace hibana {

// A field's values along the plane pane's slice line, which the waves pane plots.
struct SliceProfile {
    std::vector<float> values; // empty without a slice line
    double length = 0;         // in cells
};

} // namespace hibana
