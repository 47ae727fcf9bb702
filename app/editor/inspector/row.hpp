// One parameter as the inspector shows it, for all the selected parts at once.
#pragma once

#include "core/preset/table.hpp"

#include <algorithm>

namespace hibana {

inline constexpr const char* mixed_text = "Mixed";

struct InspectorRow {
    const Param& param;
    const Group& owner;            // in the primary selection
    const std::string& path;       // from the top of the preset
    float width;                   // for the control
    std::string_view target;       // the path within the part
    std::span<void* const> others; // the same owner in each of the other selected parts
    const void* defaults;          // the owner as it starts out here, which may differ from its table's defaults

    Value value() const { return param.in(owner.object); }
    Value default_value() const { return param.in(defaults); }
    bool is_changed() const { return param.role != TextRole::name && !equal(value(), default_value()); }

    bool is_mixed() const {
        return std::any_of(others.begin(), others.end(),
                           [&](const void* other) { return !equal(value(), param.in(other)); });
    }

    // Gives the other parts the primary one's value.
    void share() const {
        for (const void* other : others) assign(param.in(other), value());
    }
};

} // namespace hibana
