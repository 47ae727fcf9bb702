// An effect's emitters in the order of the outline, and edits that move a whole branch.
#pragma once

#include "core/desc/hierarchy.hpp"

#include <span>

namespace hibana {

struct TreeRow {
    size_t emitter = 0;
    int depth = 0;
    size_t descendants = 0; // the rows that follow this one
};

// Each emitter before its children, and siblings in the order of the list.
std::vector<TreeRow> tree_rows(const EffectDesc& effect);

// Both are in the order of the list.
std::vector<size_t> with_descendants(const EffectDesc& effect, std::span<const size_t> emitters);
std::vector<size_t> without_descendants(const EffectDesc& effect, std::span<const size_t> emitters);

enum class Placement : uint8_t { before, inside, after };

// Moves emitters and their descendants, in the tree and in the drawing order. Without a target they go to the end
// of the top level. False, changing nothing, when the target is one of those that would move.
bool move_emitters(EffectDesc& effect, std::span<const size_t> emitters, std::optional<size_t> target,
                   Placement placement);

// Puts them under a new group, in the place of the first. Returns the group's index.
size_t group_emitters(EffectDesc& effect, std::span<const size_t> emitters);

} // namespace hibana
