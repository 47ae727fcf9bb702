#include "app/editor/state/selection.hpp"

#include <algorithm>

namespace hibana {

Selection::Selection(const EffectDesc& opened) {
    for (const PartKind kind : {PartKind::wave, PartKind::field, PartKind::emitter})
        if (parts_of(opened, kind).size() > 0) select({kind, 0});
    for (size_t i = 1; i < opened.emitters.size(); ++i)
        if (opened.emitters[i].rate > opened.emitters[primary().index].rate) select({PartKind::emitter, i});
}

bool Selection::contains(Part part) const { return std::find(parts_.begin(), parts_.end(), part) != parts_.end(); }

void Selection::select(Part part) {
    parts_.clear();
    add(part);
}

void Selection::add(Part part) {
    std::erase_if(
        parts_, [&](Part other) { return other == part || other.kind != part.kind || part.kind != PartKind::emitter; });
    keys.clear();
    parts_.push_back(part);
    if (part.kind == PartKind::field) field_ = part.index;
    if (part.kind == PartKind::wave) wave_ = part.index;
}

void Selection::toggle(Part part) {
    if (contains(part) && parts_.size() > 1) std::erase(parts_, part);
    else add(part);
}

std::vector<size_t> Selection::emitters() const {
    std::vector<size_t> indices;
    for (const Part part : parts_)
        if (part.kind == PartKind::emitter) indices.push_back(part.index);
    return indices;
}

void Selection::keep_valid(const EffectDesc& effect) {
    std::erase_if(keys, [&](const KeyRef& key) { return !key_exists(effect, key); });
    const PartKind kind = primary().kind;
    if (kind == PartKind::effect) return;
    const size_t count = parts_of(effect, kind).size();
    std::erase_if(parts_, [&](Part part) { return part.index >= count; });
    if (parts_.empty()) parts_.push_back(count == 0 ? Part{} : Part{kind, count - 1});
}

} // namespace hibana
