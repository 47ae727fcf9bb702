#include "app/editor/state/visibility.hpp"

#include <algorithm>

namespace hibana {

std::vector<bool> Visibility::visible(const EffectDesc& effect) const {
    const Hierarchy hierarchy(effect);
    std::vector<bool> shown(effect.emitters.size());
    for (const TreeRow& row : tree_rows(effect)) {
        const std::string& name = effect.emitters[row.emitter].name;
        const int parent = hierarchy.parent(row.emitter);
        const bool inherited = parent < 0 ? solo.empty() : static_cast<bool>(shown[parent]);
        shown[row.emitter] = name == solo || (inherited && (!solo.empty() || !hidden.contains(name)));
    }
    return shown;
}

std::vector<TreeRow> Visibility::listed_rows(const EffectDesc& effect) const {
    const std::vector<TreeRow> all = tree_rows(effect);
    std::vector<TreeRow> listed;
    for (size_t i = 0; i < all.size(); ++i) {
        listed.push_back(all[i]);
        if (folded.contains(effect.emitters[all[i].emitter].name)) i += all[i].descendants;
    }
    return listed;
}

void Visibility::rename(const std::string& from, const std::string& to) {
    for (std::set<std::string>* names : {&hidden, &folded})
        if (names->contains(from)) names->insert(to);
    if (solo == from) solo = to;
}

void Visibility::keep_valid(const EffectDesc& effect) {
    if (index_of(effect.emitters, solo) < 0) solo.clear();
    for (std::set<std::string>* names : {&hidden, &folded})
        std::erase_if(*names, [&](const std::string& name) { return index_of(effect.emitters, name) < 0; });
}

} // namespace hibana
