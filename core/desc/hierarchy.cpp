#include "core/desc/hierarchy.hpp"

#include <algorithm>

namespace hibana {

Hierarchy::Hierarchy(const EffectDesc& effect) : emitters_(effect.emitters) {
    for (size_t i = 0; i < emitters_.size(); ++i) by_name_.emplace(emitters_[i].name, static_cast<int>(i));
    parents_.reserve(emitters_.size());
    for (const EmitterDesc& emitter : emitters_) parents_.push_back(emitter.parent.empty() ? -1 : find(emitter.parent));
}

int Hierarchy::find(std::string_view name) const {
    const auto found = by_name_.find(name);
    return found == by_name_.end() ? -1 : found->second;
}

std::vector<uint32_t> Hierarchy::ancestors(size_t emitter) const {
    std::vector<uint32_t> chain;
    for (int next = parent(emitter); next >= 0 && chain.size() <= max_hierarchy_depth; next = parent(chain.back()))
        chain.push_back(static_cast<uint32_t>(next));
    return chain;
}

bool Hierarchy::enabled(size_t emitter) const {
    const std::vector<uint32_t> chain = ancestors(emitter);
    return emitters_[emitter].enabled &&
           std::all_of(chain.begin(), chain.end(), [&](uint32_t index) { return emitters_[index].enabled; });
}

int Hierarchy::parent_emitter(size_t emitter) const {
    for (const uint32_t index : ancestors(emitter))
        if (!emitters_[index].is_group()) return static_cast<int>(index);
    return -1;
}

} // namespace hibana
