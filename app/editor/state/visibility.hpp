// What the outline hides, solos and folds, by emitter name. It changes the view, and is never saved.
#pragma once

#include "app/document/emitter_tree.hpp"

#include <set>

namespace hibana {

struct Visibility {
    std::set<std::string> hidden;
    std::set<std::string> folded;
    std::string solo;

    // For each emitter. Hiding and soloing reach its descendants.
    std::vector<bool> visible(const EffectDesc& effect) const;

    // Those that are not inside a folded branch.
    std::vector<TreeRow> listed_rows(const EffectDesc& effect) const;

    void rename(const std::string& from, const std::string& to);

    // After an edit: forgets emitters that no longer exist.
    void keep_valid(const EffectDesc& effect);
};

} // namespace hibana
