#include "app/document/parts.hpp"

#include "app/document/asset_paths.hpp"
#include "app/document/emitter_tree.hpp"
#include "core/platform/files.hpp"
#include "core/preset/preset.hpp"

#include <algorithm>
#include <stdexcept>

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

template <class Visit>
void for_each_reference(const EffectDesc& effect, Part part, const Visit& visit) {
    for_each_text(group_of(effect), [&](const Param& param, std::string& text, const std::string& path) {
        if (part_named_by(effect, param, text) == part) visit(param, text, path);
    });
}

Part append(EffectDesc& effect, PartKind kind, const Group& item) {
    const List list = parts_of(effect, kind);
    list.insert(list.size(), item.object);
    return {kind, list.size() - 1};
}

bool is_parent_row(const Param& param) { return &param == table_of<EmitterDesc>().find("parent"); }

// A copy needs its children and whatever it names, but not its parent.
void collect_needs(const EffectDesc& effect, Part part, std::vector<Part>& found) {
    for (const Part member : whole_branches(effect, {&part, 1})) {
        if (std::find(found.begin(), found.end(), member) != found.end()) continue;
        found.push_back(member);
        for_each_text(group_of_part(effect, member),
                      [&](const Param& param, const std::string& text, const std::string&) {
                          const auto needed = part_named_by(effect, param, text);
                          if (needed && !is_parent_row(param)) collect_needs(effect, *needed, found);
                      });
    }
}

// Whether it is in a copy only because another part, or an ancestor's user, needs it.
bool is_dependency(const EffectDesc& copy, Part part) {
    bool named = false;
    for_each_reference(copy, part,
                       [&](const Param& param, std::string&, const std::string&) { named |= !is_parent_row(param); });
    return named || (part.kind == PartKind::emitter && !copy.emitters[part.index].parent.empty());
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

std::vector<std::string> references_to(const EffectDesc& effect, Part part) {
    std::vector<std::string> paths;
    for_each_reference(effect, part,
                       [&](const Param&, std::string&, const std::string& path) { paths.push_back(path); });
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
    for (const Part part : originals)
        rename_part(renamed, part, free_name(part_name(effect, part), [&](const std::string& name) {
                        return find_part(effect, part.kind, name) || find_part(renamed, part.kind, name);
                    }));
    std::vector<Part> copies;
    for (size_t i = 0; i < originals.size(); ++i) {
        const Part copy{originals[i].kind, originals.back().index + 1 + i};
        parts_of(effect, copy.kind).insert(copy.index, group_of_part(renamed, originals[i]).object);
        if (std::find(parts.begin(), parts.end(), originals[i]) != parts.end()) copies.push_back(copy);
    }
    return copies;
}

void rename_part(EffectDesc& effect, Part part, const std::string& name) {
    if (part.kind == PartKind::effect) {
        effect.name = name;
        return;
    }
    for_each_reference(effect, part, [&](const Param& param, std::string& text, const std::string&) {
        text = param.role == TextRole::texture ? std::string(field_prefix) + name : name;
    });
    *name_of(group_of_part(effect, part)) = name;
}

void move_part(EffectDesc& effect, Part part, size_t to) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the list below changes `effect`
    const EffectDesc before = effect;
    const List list = parts_of(effect, part.kind);
    list.erase(part.index);
    list.insert(std::min(to, list.size()), group_of_part(before, part).object);
}

void remove_part(EffectDesc& effect, Part part) {
    for (FieldDesc& field : effect.fields) // without its field, a warp would fall back to Perlin noise
        if (part.kind == PartKind::field && field.warp.field == part_name(effect, part)) field.warp = {};
    for_each_reference(effect, part, [&](const Param& param, std::string& text, const std::string&) {
        text = param.role == TextRole::texture ? EmitterDesc{}.texture : "";
    });
    parts_of(effect, part.kind).erase(part.index);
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
    else
        for (const Part part : whole_branches(effect, parts)) collect_needs(effect, part, needed);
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

    // Settle every name before adding anything, since a rename reaches into the other pasted parts.
    std::vector<Part> fresh;
    for (const PartKind kind : listed_kinds) {
        for (Part part{kind, 0}; part.index < parts_of(pasted, kind).size(); ++part.index) {
            if (const auto twin = find_part(effect, kind, part_name(pasted, part))) {
                if (!fresh.empty() && is_dependency(pasted, part) &&
                    same_settings(group_of_part(effect, *twin), group_of_part(pasted, part)))
                    continue;
                rename_part(pasted, part, free_name(part_name(pasted, part), [&](const std::string& name) {
                                return find_part(effect, kind, name) || find_part(pasted, kind, name);
                            }));
            }
            fresh.push_back(part);
        }
    }
    if (fresh.empty()) throw std::runtime_error("The clipboard holds no emitter, field, wave or parameter.");
    const Part first{fresh[0].kind, parts_of(effect, fresh[0].kind).size()};
    for (const Part part : fresh) append(effect, part.kind, group_of_part(pasted, part));
    return first;
}

} // namespace hibana
