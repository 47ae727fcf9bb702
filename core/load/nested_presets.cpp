#include "core/load/nested_presets.hpp"

#include "core/desc/hierarchy.hpp"
#include "core/load/asset_file.hpp"
#include "core/load/scenery.hpp"
#include "core/platform/files.hpp"
#include "core/preset/retime.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>
#include <map>

namespace hibana {
namespace {

constexpr FileKind preset_file{"preset", "application/json", ProblemCode::preset_missing, ProblemCode::preset_damaged,
                               ProblemCode::preset_forbidden};

bool has_nested_presets(const EffectDesc& desc) {
    return std::any_of(desc.emitters.begin(), desc.emitters.end(),
                       [](const EmitterDesc& emitter) { return !emitter.preset.empty(); });
}

// The outer effect has its own period, so the inner one's becomes a loop of each emitter that would not go on anyway.
void loop_in_place_of_repeat(EffectDesc& inner) {
    const Hierarchy hierarchy(inner);
    for (size_t i = 0; i < inner.emitters.size() && inner.repeat > 0; ++i) {
        EmitterDesc& emitter = inner.emitters[i];
        const bool endless = emitter.duration == 0;
        if (emitter.is_group() || hierarchy.parent_emitter(i) >= 0 || emitter.start_on == StartOn::stop ||
            (emitter.loop && !endless))
            continue;
        const float room = inner.repeat - emitter.delay;
        if (room <= 0) continue;
        emitter.duration = endless ? room : std::min(emitter.duration, room);
        emitter.pause = std::max(inner.repeat, 0.01f) - emitter.duration;
        emitter.loop = true;
    }
}

struct Renaming {
    std::string emitters, noise;  // prefixes
    std::filesystem::path folder; // of the inner preset, from the outer one's
    std::map<std::string, std::string> parameters;

    void apply(const Param& param, const Table& owner, std::string& text) const {
        if (text.empty()) return;
        const TextRole role = param.role != TextRole::name           ? param.role
                              : &owner == &table_of<EmitterDesc>()   ? TextRole::emitter
                              : &owner == &table_of<ParameterDesc>() ? TextRole::parameter
                              : &owner == &table_of<FieldDesc>() || &owner == &table_of<WaveDesc>() ? TextRole::field
                                                                                                    : TextRole::prose;
        const bool is_asset = role == TextRole::texture || role == TextRole::mesh;
        if (role == TextRole::emitter) text.insert(0, emitters);
        else if (role == TextRole::field || role == TextRole::wave) text.insert(0, noise);
        else if (role == TextRole::parameter) text = parameters.at(text);
        else if (is_asset && text.starts_with(field_prefix)) text.insert(field_prefix.size(), noise);
        else if (is_asset && names_a_file(text)) text = utf8_of(folder / path_of_reference(text));
    }
};

template <class Desc>
void add_missing(std::vector<Desc>& to, const std::vector<Desc>& parts) {
    for (const Desc& part : parts)
        if (index_of(to, part.name) < 0) to.push_back(part);
}

// Returns the emitters that go after the group.
std::vector<EmitterDesc> merge(EffectDesc inner, const EmitterDesc& group, const std::string& noise_prefix,
                               EffectDesc& outer) {
    apply_time_scale(inner);
    loop_in_place_of_repeat(inner);
    Renaming renaming{group.name + '/', noise_prefix};
    if (names_a_file(group.preset)) renaming.folder = path_of_reference(group.preset).parent_path();
    for (const ParameterDesc& parameter : inner.parameters) {
        const int twin = index_of(outer.parameters, parameter.name);
        const bool clashes = twin >= 0 && outer.parameters[static_cast<size_t>(twin)].type != parameter.type;
        renaming.parameters[parameter.name] = clashes ? renaming.emitters + parameter.name : parameter.name;
    }
    for (const std::string_view key : {"parameters", "fields", "waves", "emitters"}) {
        const List parts = std::get<List>(table_of<EffectDesc>().find(key)->in(&inner));
        for (size_t i = 0; i < parts.size(); ++i)
            for_each_param(parts[i], [&](const Param& param, const Group& owner, const std::string& /*path*/) {
                const Value value = param.in(owner.object);
                if (auto* const* text = std::get_if<std::string*>(&value)) renaming.apply(param, *owner.table, **text);
            });
    }
    add_missing(outer.parameters, inner.parameters);
    add_missing(outer.fields, inner.fields);
    add_missing(outer.waves, inner.waves);

    // The effect's own scale and hue take a group of their own, as the outer one's may be keyed.
    const bool tuned = inner.scale != 1 || inner.hue_shift != 0;
    std::vector<EmitterDesc> members;
    if (tuned) {
        EmitterDesc& tuning = members.emplace_back();
        tuning.name = renaming.emitters;
        tuning.group = true;
        tuning.parent = group.name;
        tuning.transform.scale = glm::vec3(inner.scale);
        tuning.hue_shift = inner.hue_shift;
    }
    for (EmitterDesc& emitter : inner.emitters) {
        if (emitter.parent.empty()) emitter.parent = tuned ? renaming.emitters : group.name;
        members.push_back(std::move(emitter));
    }
    return members;
}

class Expander {
public:
    explicit Expander(const Limits& limits) : reader_(preset_file, limits.preset_bytes) {}

    void expand(EffectDesc& desc, const BuildOptions& options, Problems& problems) {
        std::vector<EmitterDesc> emitters;
        std::map<std::string, std::string> noise_prefixes; // so that placing a preset twice adds its noise once
        for (EmitterDesc& emitter : desc.emitters) {
            std::vector<EmitterDesc> members;
            if (!emitter.preset.empty()) {
                EffectDesc inner;
                if (const std::optional<Refusal> refusal = load(emitter.preset, desc.mode, options, inner))
                    problems.push_back({refusal->code, "emitters." + emitter.name + ".preset", refusal->message});
                else
                    members = merge(std::move(inner), emitter,
                                    noise_prefixes.emplace(emitter.preset, emitter.name + '/').first->second, desc);
                emitter.preset.clear();
                emitter.group = true;
            }
            emitters.push_back(std::move(emitter));
            std::move(members.begin(), members.end(), std::back_inserter(emitters));
        }
        desc.emitters = std::move(emitters);
    }

private:
    std::optional<Refusal> load(const std::string& reference, EffectMode mode, const BuildOptions& options,
                                EffectDesc& inner) {
        if (++placed_ > most_emitters)
            return Refusal{ProblemCode::limit, "more than " + std::to_string(most_emitters) +
                                                   " emitters would be placed; place fewer presets"};
        const AssetFile file = reader_.read(reference, options);
        if (file.refusal) return file.refusal;
        if (names_a_file(reference) && std::count(open_.begin(), open_.end(), file.name) > 0)
            return Refusal{ProblemCode::cycle,
                           in_quotes(file.name) + " would be inside itself; remove one of the placements"};
        if (open_.size() == max_preset_nesting)
            return Refusal{ProblemCode::limit, "presets are nested more than " + std::to_string(max_preset_nesting) +
                                                   " deep; place some directly"};

        Preset preset = read_preset(file.bytes, {.limits = options.limits});
        if (preset.ok() && preset.desc.mode != mode)
            return Refusal{ProblemCode::conflict,
                           in_quotes(file.name) + " and this preset differ in their mode; make both 3d or both 2d"};
        if (preset.ok()) {
            remove_scenery(preset.desc);
            placed_ += preset.desc.emitters.size();
            BuildOptions within = options;
            if (names_a_file(reference)) within.folder = options.folder / path_of_reference(reference).parent_path();
            open_.push_back(file.name);
            expand(preset.desc, within, preset.problems);
            open_.pop_back();
            preset.locate(preset.problems);
        }
        for (const Problem& problem : preset.problems) {
            if (problem.is_warning()) continue;
            const bool says_more = problem.code == ProblemCode::cycle || problem.code == ProblemCode::limit ||
                                   problem.code == ProblemCode::too_new || problem.status() == HIBANA_ERROR_FILE;
            return Refusal{says_more ? problem.code : ProblemCode::preset_damaged, "in " + problem.describe(file.name)};
        }
        inner = std::move(preset.desc);
        return std::nullopt;
    }

    AssetFileReader reader_;
    std::vector<std::string> open_; // the files from the outermost inwards
    size_t placed_ = 0;
};

} // namespace

void expand_nested_presets(EffectDesc& desc, const BuildOptions& options, Problems& problems) {
    if (!has_nested_presets(desc)) return;
    Problems found;
    Expander(options.limits).expand(desc, options, found);
    for (Problem& problem : found) {
        if (options.replace_bad_textures) problem.code = ProblemCode::preset_left_out;
        problems.push_back(std::move(problem));
    }
    // Together they may pass a limit, or clash in a name.
    for (Problem& problem : validate(desc, options.limits))
        if (std::none_of(problems.begin(), problems.end(), [&](const Problem& known) {
                return known.code == problem.code && known.path == problem.path;
            }))
            problems.push_back(std::move(problem));
}

} // namespace hibana
