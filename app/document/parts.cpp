#include "app/document/parts.hpp"

#include "app/document/asset_paths.hpp"
#include "app/document/emitter_tree.hpp"
#include "core/platform/files.hpp"
#include "core/preset/preset.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

namespace hibana {
namespace {

// Calls visit(param, text, path) for each string inside `owner`.
template <class Visit>
void for_each_text(const Group& owner, const Visit& visit) {
    for_each_param(owner, [&](const Param& param, const Group& group, const std::string& path) {
        const Value value = param.in(group.object);
        if (auto* const* text = std::get_if<std::string*>(&value)) visit(param, **text, path);
    });
}

std::optional<Part> part_named_by(const EffectDesc& effect, const Param& param, std::string_view text) {
    if (param.role == TextRole::texture && text.starts_with(field_prefix))
        return find_part(effect, PartKind::field, text.substr(field_prefix.size()));
    const auto kind = kind_referred_to(param.role);
    return kind ? find_part(effect, *kind, text) : std::nullopt;
}

// Calls visit(param, text, path, index) for each reference to parts[index]. All the parts are of one kind.
template <class Visit>
void for_each_reference(const EffectDesc& effect, std::span<const Part> parts, const Visit& visit) {
    for_each_text(group_of(effect), [&](const Param& param, std::string& text, const std::string& path) {
        const std::optional<Part> named = part_named_by(effect, param, text);
        const auto found = named ? std::find(parts.begin(), parts.end(), *named) : parts.end();
        if (found != parts.end()) visit(param, text, path, static_cast<size_t>(found - parts.begin()));
    });
}

void rename_parts(EffectDesc& effect, std::span<const Part> parts, std::span<const std::string> names) {
    for_each_reference(effect, parts, [&](const Param& param, std::string& text, const std::string&, size_t index) {
        text = param.role == TextRole::texture ? std::string(field_prefix) + names[index] : names[index];
    });
    for (size_t i = 0; i < parts.size(); ++i) *name_of(group_of_part(effect, parts[i])) = names[i];
}

// Calls visit(param, named) for each part that this one names.
template <class Visit>
void for_each_named(const EffectDesc& effect, Part part, const Visit& visit) {
    for_each_text(group_of_part(effect, part), [&](const Param& param, const std::string& text, const std::string&) {
        if (const auto named = part_named_by(effect, param, text)) visit(param, *named);
    });
}

bool contains_part(std::span<const Part> parts, Part part) {
    return std::find(parts.begin(), parts.end(), part) != parts.end();
}

Part append(EffectDesc& effect, PartKind kind, const Group& item) {
    const List list = parts_of(effect, kind);
    list.insert(list.size(), item.object);
    return {kind, list.size() - 1};
}

bool is_parent_row(const Param& param) { return &param == table_of<EmitterDesc>().find("parent"); }

// A copy needs its descendants and whatever they name, but not its parent.
void collect_needs(const EffectDesc& effect, std::span<const Part> parts, std::vector<Part>& found) {
    const size_t first = found.size();
    for (const Part member : whole_branches(effect, parts))
        if (!contains_part(found, member)) found.push_back(member);
    for (size_t i = first, end = found.size(); i < end; ++i)
        for_each_named(effect, found[i], [&](const Param& param, Part named) {
            if (!is_parent_row(param) && !contains_part(found, named)) collect_needs(effect, {&named, 1}, found);
        });
}

bool same_settings(const Group& a, const Group& b) {
    return std::all_of(a.table->params.begin(), a.table->params.end(),
                       [&](const Param& param) { return equal(param.in(a.object), param.in(b.object)); });
}

template <class IsTaken>
std::string free_name(const std::string& wanted, const IsTaken& is_taken) {
    if (!is_taken(wanted)) return wanted;
    const size_t last = wanted.find_last_not_of("0123456789");
    const bool numbered = last != std::string::npos && last + 1 < wanted.size() && wanted[last] == '_';
    const std::string stem = numbered ? wanted.substr(0, last) : wanted;
    for (int number = 2;; ++number)
        if (std::string name = stem + "_" + std::to_string(number); !is_taken(name)) return name;
}

// Gives these parts of `from` names that neither it nor `other` has yet.
void rename_apart(EffectDesc& from, std::span<const Part> parts, const EffectDesc& other) {
    if (parts.empty()) return;
    std::set<std::string> taken;
    for (const EffectDesc* effect : {&std::as_const(from), &other})
        for (Part part{parts[0].kind, 0}; part.index < parts_of(*effect, part.kind).size(); ++part.index)
            taken.insert(part_name(*effect, part));
    std::vector<std::string> names;
    for (const Part part : parts) {
        names.push_back(
            free_name(part_name(from, part), [&](const std::string& name) { return taken.contains(name); }));
        taken.insert(names.back());
    }
    rename_parts(from, parts, names);
}

// The pasted parts that came along only because another needs them, and that the effect already has.
std::vector<Part> shared_parts(const EffectDesc& effect, const EffectDesc& pasted, std::span<const Part> all) {
    std::vector<Part> shared;
    for (const Part part : all)
        for_each_named(pasted, part, [&](const Param& param, Part named) {
            const Part needed = is_parent_row(param) ? part : named;
            const auto twin = find_part(effect, needed.kind, part_name(pasted, needed));
            if (needed != all.front() && !contains_part(shared, needed) && twin &&
                same_settings(group_of_part(effect, *twin), group_of_part(pasted, needed)))
                shared.push_back(needed);
        });
    // Equal settings mean something else if they name a part that is pasted anew.
    for (size_t before = 0; std::exchange(before, shared.size()) != shared.size();) {
        for (const Part part : std::vector(shared))
            for_each_named(pasted, part, [&](const Param&, Part named) {
                if (!contains_part(shared, named)) std::erase(shared, part);
            });
    }
    return shared;
}

} // namespace

std::string_view kind_name(PartKind kind) {
    constexpr std::string_view names[] = {"effect", "emitter", "field", "wave", "parameter"};
    return names[static_cast<size_t>(kind)];
}

std::optional<PartKind> kind_referred_to(TextRole role) {
    switch (role) {
    case TextRole::emitter: return PartKind::emitter;
    case TextRole::field: return PartKind::field;
    case TextRole::wave: return PartKind::wave;
    case TextRole::parameter: return PartKind::parameter;
    default: return {};
    }
}

List parts_of(const EffectDesc& effect, PartKind kind) {
    return std::get<List>(table_of<EffectDesc>().find(std::string(kind_name(kind)) + "s")->in(&effect));
}

Group group_of_part(const EffectDesc& effect, Part part) {
    return part.kind == PartKind::effect ? group_of(effect) : parts_of(effect, part.kind)[part.index];
}

const std::string& part_name(const EffectDesc& effect, Part part) {
    return part.kind == PartKind::effect ? effect.name : *name_of(group_of_part(effect, part));
}

std::optional<Part> find_part(const EffectDesc& effect, PartKind kind, std::string_view name) {
    const List list = parts_of(effect, kind);
    for (size_t i = 0; i < list.size(); ++i)
        if (*name_of(list[i]) == name) return Part{kind, i};
    return {};
}

std::string unique_name(const EffectDesc& effect, PartKind kind, const std::string& wanted) {
    return free_name(wanted, [&](const std::string& name) { return find_part(effect, kind, name).has_value(); });
}

std::vector<std::string> references_to(const EffectDesc& effect, std::span<const Part> parts) {
    std::vector<std::string> paths;
    for_each_reference(effect, parts,
                       [&](const Param&, std::string&, const std::string& path, size_t) { paths.push_back(path); });
    return paths;
}

void set_text(EffectDesc& effect, std::string_view path, const std::string& text) {
    for_each_text(group_of(effect), [&](const Param&, std::string& member, const std::string& at) {
        if (at == path) member = text;
    });
}

std::vector<Part> whole_branches(const EffectDesc& effect, std::span<const Part> parts) {
    std::vector<size_t> indices;
    for (const Part part : parts) indices.push_back(part.index);
    std::sort(indices.begin(), indices.end());
    if (!parts.empty() && parts[0].kind == PartKind::emitter) indices = with_descendants(effect, indices);
    std::vector<Part> found;
    for (const size_t index : indices) found.push_back({parts[0].kind, index});
    return found;
}

std::vector<Part> duplicate_parts(EffectDesc& effect, std::span<const Part> parts) {
    const std::vector<Part> originals = whole_branches(effect, parts);
    // Renaming in a scratch copy makes the references follow.
    EffectDesc renamed = effect;
    rename_apart(renamed, originals, effect);
    std::vector<Part> copies;
    for (size_t i = 0; i < originals.size(); ++i) {
        const Part copy{originals[i].kind, originals.back().index + 1 + i};
        parts_of(effect, copy.kind).insert(copy.index, group_of_part(renamed, originals[i]).object);
        if (std::find(parts.begin(), parts.end(), originals[i]) != parts.end()) copies.push_back(copy);
    }
    return copies;
}

void rename_part(EffectDesc& effect, Part part, const std::string& name) {
    if (part.kind == PartKind::effect) effect.name = name;
    else rename_parts(effect, {&part, 1}, {&name, 1});
}

void move_part(EffectDesc& effect, Part part, size_t to) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the list below changes `effect`
    const EffectDesc before = effect;
    const List list = parts_of(effect, part.kind);
    list.erase(part.index);
    list.insert(std::min(to, list.size()), group_of_part(before, part).object);
}

void remove_parts(EffectDesc& effect, std::span<const Part> parts) {
    for (FieldDesc& field : effect.fields) { // without its field, a warp would fall back to Perlin noise
        const auto warp = find_part(effect, PartKind::field, field.warp.field);
        if (warp && contains_part(parts, *warp)) field.warp = {};
    }
    for_each_reference(effect, parts, [&](const Param& param, std::string& text, const std::string&, size_t) {
        text = *std::get<std::string*>(param.default_value());
    });
    for (size_t i = parts.size(); i-- > 0;) parts_of(effect, parts[i].kind).erase(parts[i].index);
    for (FieldDesc& field : effect.fields)
        std::erase_if(field.layers, [](const LayerDesc& layer) { return layer.field.empty(); });
    for (EmitterDesc& emitter : effect.emitters) {
        std::erase_if(emitter.sub_emitters, [](const SubEmitterDesc& sub) { return sub.emitter.empty(); });
        std::erase_if(emitter.modulation, [](const ModulationDesc& modulation) { return modulation.wave.empty(); });
        std::erase_if(emitter.bindings, [](const BindingDesc& binding) { return binding.parameter.empty(); });
    }
}

std::string copy_parts(const EffectDesc& effect, std::span<const Part> parts, const std::filesystem::path& folder) {
    EffectDesc copy;
    copy.mode = effect.mode;
    std::vector<Part> needed;
    if (parts[0].kind == PartKind::effect) copy = effect;
    else collect_needs(effect, parts, needed);
    for (const Part part : needed) append(copy, part.kind, group_of_part(effect, part));
    for (EmitterDesc& emitter : copy.emitters)
        if (index_of(copy.emitters, emitter.parent) < 0) emitter.parent.clear();
    for_each_asset_file(copy, [&](std::string& reference, const std::filesystem::path& file, const std::string&) {
        reference = utf8_of(folder / file);
    });
    return write_preset(copy);
}

Part paste_parts(EffectDesc& effect, std::string_view json, const std::filesystem::path& folder) {
    const Preset preset = read_preset(json);
    if (!preset.ok()) throw std::runtime_error(describe(preset.problems, "clipboard"));
    EffectDesc pasted = rebase_assets(preset.desc, folder, folder);

    std::vector<Part> fresh;
    for (const PartKind kind : listed_kinds)
        for (size_t i = 0; i < parts_of(pasted, kind).size(); ++i) fresh.push_back({kind, i});
    if (fresh.empty()) throw std::runtime_error("The clipboard holds no emitter, field, wave or parameter.");
    for (const Part part : shared_parts(effect, pasted, fresh)) std::erase(fresh, part);

    // Settle every name before adding anything, since a rename reaches into the other pasted parts.
    for (const PartKind kind : listed_kinds) {
        std::vector<Part> clashing;
        for (const Part part : fresh)
            if (part.kind == kind && find_part(effect, kind, part_name(pasted, part))) clashing.push_back(part);
        rename_apart(pasted, clashing, effect);
    }
    const Part first{fresh[0].kind, parts_of(effect, fresh[0].kind).size()};
    for (const Part part : fresh) append(effect, part.kind, group_of_part(pasted, part));
    return first;
}

} // namespace hibana
