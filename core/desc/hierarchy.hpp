// An effect's emitters as a tree.
#pragma once

#include "core/desc/effect_desc.hpp"

#include <unordered_map>

namespace hibana {

inline constexpr int max_hierarchy_depth = 32;

// Borrows the names of the effect that it was made from.
class Hierarchy {
public:
    explicit Hierarchy(const EffectDesc& effect);

    // Each is an index into the emitters, or -1.
    int find(std::string_view name) const;
    int parent(size_t emitter) const { return parents_[emitter]; }

    // The parent, its parent, and so on. In a cycle it stops one past max_hierarchy_depth.
    std::vector<uint32_t> ancestors(size_t emitter) const;

    // False when it or an ancestor is disabled.
    bool enabled(size_t emitter) const;

    // The nearest ancestor that is not a group, whose particles each run this emitter; or -1.
    int parent_emitter(size_t emitter) const;

private:
    const std::vector<EmitterDesc>& emitters_;
    std::unordered_map<std::string_view, int> by_name_;
    std::vector<int> parents_;
};

} // namespace hibana
