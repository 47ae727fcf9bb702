#include "app/document/emitter_tree.hpp"

#include "app/document/parts.hpp"
#include "core/platform/assert.hpp"

#include <algorithm>

namespace hibana {
namespace {

// The last entry holds the emitters without a parent.
using ChildLists = std::vector<std::vector<size_t>>;

void append_rows(const ChildLists& children, size_t parent, int depth, std::vector<TreeRow>& rows) {
    for (const size_t child : children[parent]) {
        const size_t row = rows.size();
        rows.push_back({child, depth});
        append_rows(children, child, depth + 1, rows);
        rows[row].descendants = rows.size() - row - 1;
    }
}

bool is_among(std::span<const size_t> emitters, size_t emitter) {
    return std::find(emitters.begin(), emitters.end(), emitter) != emitters.end();
}

bool descends_from(const Hierarchy& hierarchy, size_t emitter, std::span<const size_t> emitters) {
    const auto ancestors = hierarchy.ancestors(emitter);
    return std::any_of(ancestors.begin(), ancestors.end(), [&](size_t above) { return is_among(emitters, above); });
}

} // namespace

std::vector<TreeRow> tree_rows(const EffectDesc& effect) {
    const Hierarchy hierarchy(effect);
    const size_t count = effect.emitters.size();
    ChildLists children(count + 1);
    for (size_t i = 0; i < count; ++i)
        children[hierarchy.parent(i) < 0 ? count : static_cast<size_t>(hierarchy.parent(i))].push_back(i);
    std::vector<TreeRow> rows;
    append_rows(children, count, 0, rows);
    return rows;
}

std::vector<size_t> with_descendants(const EffectDesc& effect, std::span<const size_t> emitters) {
    const Hierarchy hierarchy(effect);
    std::vector<size_t> found;
    for (size_t i = 0; i < effect.emitters.size(); ++i)
        if (is_among(emitters, i) || descends_from(hierarchy, i, emitters)) found.push_back(i);
    return found;
}

std::vector<size_t> without_descendants(const EffectDesc& effect, std::span<const size_t> emitters) {
    const Hierarchy hierarchy(effect);
    std::vector<size_t> found;
    for (const size_t emitter : emitters)
        if (!descends_from(hierarchy, emitter, emitters)) found.push_back(emitter);
    std::sort(found.begin(), found.end());
    return found;
}

bool move_emitters(EffectDesc& effect, std::span<const size_t> emitters, std::optional<size_t> target,
                   Placement placement) {
    const std::vector<size_t> moved = with_descendants(effect, emitters);
    if (target && is_among(moved, *target)) return false;

    std::string parent;
    size_t slot = effect.emitters.size();
    if (target) {
        const std::vector<size_t> branch = with_descendants(effect, {&*target, 1});
        parent = placement == Placement::inside ? effect.emitters[*target].name : effect.emitters[*target].parent;
        slot = placement == Placement::before ? *target : branch.back() + 1;
    }
    for (const size_t root : without_descendants(effect, emitters)) effect.emitters[root].parent = parent;

    std::vector<EmitterDesc> ordered;
    for (size_t i = 0; i <= effect.emitters.size(); ++i) {
        if (i == slot)
            for (const size_t emitter : moved) ordered.push_back(std::move(effect.emitters[emitter]));
        if (i < effect.emitters.size() && !is_among(moved, i)) ordered.push_back(std::move(effect.emitters[i]));
    }
    effect.emitters = std::move(ordered);
    return true;
}

size_t group_emitters(EffectDesc& effect, std::span<const size_t> emitters) {
    HIBANA_ASSERT(!emitters.empty());
    const std::vector<size_t> roots = without_descendants(effect, emitters);
    EmitterDesc group;
    group.name = unique_name(effect, PartKind::emitter, "group");
    group.group = true;
    group.parent = effect.emitters[roots.front()].parent;
    for (const size_t root : roots) effect.emitters[root].parent = group.name;
    effect.emitters.insert(effect.emitters.begin() + static_cast<ptrdiff_t>(roots.front()), group);
    return roots.front();
}

} // namespace hibana
