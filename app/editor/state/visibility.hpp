// The outline's hide and solo switches, by emitter name. They change the view, and are never saved.
#pragma once

#include "core/desc/effect_desc.hpp"

#include <set>

namespace hibana {

struct Visibility {
    std::set<std::string> hidden;
    std::string solo;

    bool is_visible(const std::string& emitter) const {
        return solo.empty() ? !hidden.count(emitter) : emitter == solo;
    }

    void rename(const std::string& from, const std::string& to) {
        if (hidden.count(from)) hidden.insert(to);
        if (solo == from) solo = to;
    }

    // After an edit: forgets emitters that no longer exist.
    void keep_valid(const EffectDesc& effect) {
        if (index_of(effect.emitters, solo) < 0) solo.clear();
        std::erase_if(hidden, [&](const std::string& name) { return index_of(effect.emitters, name) < 0; });
    }
};

} // namespace hibana
