// From a field's description, and those of the fields that it names, to a FieldGraph.
#pragma once

#include "core/noise/graph/field_graph.hpp"

#include <functional>
#include <span>

namespace hibana {

using FieldList = std::span<const FieldDesc>;

// Null when there is none of that name.
const FieldDesc* find_field(FieldList fields, std::string_view name);

// The stretch that `full_range` applies: (value - middle) * factor.
struct RangeStretch {
    float middle = 0;
    float factor = 1;
};

struct CompileOptions {
    bool in_space = false;    // as in PlanOptions
    bool shapes_root = true;  // applies the field's own full range, remap and terraces
    bool at_home = false;     // ignores time and offsets, which must not change a field's measured range
    bool counts_only = false; // makes no NoisePlans, and so takes descriptions that are out of range
    std::function<RangeStretch(const FieldDesc&)> range_of;
};

struct CompiledField {
    FieldGraph graph;       // just 0 when it is too large
    double cost = 0;        // of one point, in steps of a plain particle
    bool too_large = false; // over max_graph_steps or max_graph_registers
    bool analytic = false;  // a lone noise whose type has gradients
};

// A field that is missing, or that leads back to itself, counts as 0. That lets the editor show a draft with mistakes.
CompiledField compile_field(const FieldDesc& field, FieldList fields, const CompileOptions& options);

// The matrix that looks up a picture turned by the field's `rotation`, in pictures.
void rotation_rows(const FieldDesc& field, glm::dvec2 rows[2]);

} // namespace hibana
