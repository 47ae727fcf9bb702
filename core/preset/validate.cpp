// Each parameter against its own table row.
#include "core/assets/builtin.hpp"
#include "core/assets/mesh_builtin.hpp"
#include "core/preset/rules.hpp"
#include "core/preset/trace.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>

namespace hibana {
namespace {

class Validator {
public:
    Validator(const EffectDesc& effect, Problems& problems) : effect_(effect), problems_(problems) {}

    void check_object(const Group& group, const Trace& trace) {
        for (const Param& param : group.table->params) {
            const Trace step{&trace, param.key};
            visit_value([&](const auto& view) { check(view, {param, step}); }, param.in(group.object));
        }
    }

private:
    struct At {
        const Param& param;
        const Trace& trace;
    };

    void report(ProblemCode code, const Trace& trace, std::string message) {
        if (problems_.size() < max_problems) problems_.push_back({code, trace.path(), std::move(message)});
    }

    // Compared in the value's own type, since a limit such as 0.01 has no exact float.
    template <class T>
    bool within(T number, const Interval& limits, const At& at) {
        if (number >= static_cast<T>(limits.min) && number <= static_cast<T>(limits.max)) return true;
        report(ProblemCode::out_of_range, at.trace, out_of_range(number_text(number), limits));
        return false;
    }

    bool all_within(std::initializer_list<float> numbers, const At& at) {
        return std::all_of(numbers.begin(), numbers.end(), [&](float n) { return within(n, at.param.limits, at); });
    }

    void check(const bool* /*value*/, const At& /*at*/) {}
    void check(const uint32_t* /*value*/, const At& /*at*/) {}
    void check(const int* value, const At& at) { within<double>(*value, at.param.limits, at); }
    void check(const float* value, const At& at) { within(*value, at.param.limits, at); }
    void check(const double* value, const At& at) { within(*value, at.param.limits, at); }
    void check(const Color* value, const At& at) { all_within({value->r, value->g, value->b, value->a}, at); }

    void check(const Range* value, const At& at) {
        if (all_within({value->min, value->max}, at) && value->min > value->max)
            report(ProblemCode::out_of_range, at.trace,
                   "the minimum is above the maximum; write [" + number_text(value->max) + ", " +
                       number_text(value->min) + "]");
    }

    void check(const ColorRange* value, const At& at) {
        check(&value->from, at);
        if (value->varies()) check(&value->to, at);
    }

    template <class T>
    void check(const std::optional<T>* value, const At& at) {
        if (*value) check(&**value, at);
    }

    template <glm::length_t size, class T>
    void check(const glm::vec<size, T>* value, const At& at) {
        for (glm::length_t i = 0; i < size; ++i)
            if (!within((*value)[i], at.param.limits, at)) return;
    }

    bool in_order(float earlier, float later, const At& at) {
        if (later >= earlier) return true;
        report(ProblemCode::out_of_range, at.trace,
               "the key at " + number_text(later) + " comes after the one at " + number_text(earlier) +
                   "; put the keys in rising order");
        return false;
    }

    template <class Key, class T>
    void check_keys(const std::vector<Key>& keys, T Key::*member, const At& at) {
        if (keys.size() > max_keys) return report(ProblemCode::limit, at.trace, too_many(keys.size(), max_keys));
        for (size_t i = 0; i < keys.size(); ++i) {
            check(&(keys[i].*member), at);
            if (!within(keys[i].at, at.param.domain, at) || (i > 0 && !in_order(keys[i - 1].at, keys[i].at, at)))
                return;
        }
    }

    void check(const Curve* value, const At& at) { check_keys(value->keys, &Curve::Key::value, at); }
    void check(const Gradient* value, const At& at) { check_keys(value->keys, &Gradient::Key::color, at); }

    void check(const std::vector<float>* value, const At& at) {
        for (const float number : *value)
            if (!within(number, at.param.limits, at)) return;
    }

    void check(const Choice& value, const At& at) {
        if (*value.index >= at.param.choices.size())
            report(ProblemCode::unknown_choice, at.trace, "this is not a choice; " + suggest("", at.param.choices));
    }

    void check(const Group& value, const At& at) {
        if (!value.table->equal(value.object, value.table->defaults)) check_object(value, at.trace);
    }

    void check(const Ease* ease, const At& at) {
        if (ease->type > EaseType::bezier)
            return report(ProblemCode::unknown_choice, at.trace, "this is not an ease; " + suggest("", ease_names()));
        for (size_t i = 0; i < ease->handles.size(); ++i)
            if (!within(ease->handles[i], i % 2 ? Interval{-ease_handle_limit, ease_handle_limit} : Interval{0, 1}, at))
                return;
    }

    // Their values depend on the target, so the rules check those.
    void check(const Keyframes* keys, const At& at) {
        if (keys->size() > max_keyframes)
            return report(ProblemCode::limit, at.trace, too_many(keys->size(), max_keyframes));
        for (size_t i = 0; i < keys->size(); ++i) {
            const Keyframe& key = (*keys)[i];
            check(&key.ease, at);
            if (!within(key.time, at.param.domain, at) || (i > 0 && !in_order((*keys)[i - 1].time, key.time, at)))
                return;
        }
    }

    void check(const List& list, const At& at) {
        const auto limit = static_cast<size_t>(at.param.limits.max);
        if (list.size() > limit) return report(ProblemCode::limit, at.trace, too_many(list.size(), limit));
        for (size_t i = 0; i < list.size(); ++i) {
            const Trace item{&at.trace, {}, &list, i};
            check_object(list[i], item);
            const std::string* name = name_of(list[i]);
            for (size_t earlier = 0; name && earlier < i; ++earlier) {
                if (*name_of(list[earlier]) != *name) continue;
                report(ProblemCode::bad_name, {&item, "name"},
                       "another " + std::string(list.table->name) + " is called " + in_quotes(*name) + "; rename one");
                break;
            }
        }
    }

    void check(const std::string* value, const At& at) {
        if (!is_utf8(*value)) return report(ProblemCode::encoding, at.trace, "this text is not UTF-8; type it again");
        if (value->empty() && at.param.may_be_empty) return;
        switch (at.param.role) {
        case TextRole::prose: return check_length(*value, max_prose_bytes, at);
        case TextRole::name: return check_name(*value, at);
        case TextRole::texture: return check_texture(*value, at);
        case TextRole::mesh: return check_mesh_reference(*value, at);
        case TextRole::setting: return check_length(*value, max_name_bytes, at);
        case TextRole::preset: return check_preset_reference(*value, at);
        case TextRole::field: return check_reference(*value, effect_.fields, "field", at);
        case TextRole::wave: return check_reference(*value, effect_.waves, "wave", at);
        case TextRole::emitter: return check_reference(*value, effect_.emitters, "emitter", at);
        case TextRole::parameter: return check_reference(*value, effect_.parameters, "parameter", at);
        }
    }

    void check_length(std::string_view text, size_t limit, const At& at) {
        if (text.size() > limit)
            report(ProblemCode::limit, at.trace, "this is longer than " + std::to_string(limit) + " bytes; shorten it");
    }

    void check_name(std::string_view name, const At& at) {
        check_length(name, max_name_bytes, at);
        if (name.empty()) report(ProblemCode::bad_name, at.trace, "the name is empty; give it one");
        if (std::any_of(name.begin(), name.end(), [](char c) { return static_cast<uint8_t>(c) < ' '; }))
            report(ProblemCode::bad_name, at.trace, "the name has a line break or control character; remove it");
    }

    template <class Desc>
    void check_reference(std::string_view name, const std::vector<Desc>& parts, std::string_view kind, const At& at) {
        if (index_of(parts, name) < 0 && problems_.size() < max_problems)
            report(ProblemCode::unknown_reference, at.trace,
                   "there is no " + std::string(kind) + " called " + in_quotes(name) + "; " +
                       suggest_name(name, parts));
    }

    void check_preset_reference(std::string_view preset, const At& at) {
        if (preset.find('\0') != std::string_view::npos)
            report(ProblemCode::unknown_reference, at.trace, "this names no file; give the path of a preset");
        else if (!preset.starts_with(data_prefix)) check_length(preset, max_path_bytes, at);
    }

    void check_texture(std::string_view texture, const At& at) {
        if (texture.starts_with(field_prefix)) {
            check_reference(texture.substr(field_prefix.size()), effect_.fields, "field", at);
        } else if (texture.starts_with(builtin_prefix)) {
            const std::string_view name = texture.substr(builtin_prefix.size());
            if (!find_builtin_texture(name))
                report(ProblemCode::unknown_reference, at.trace,
                       "there is no built-in texture " + in_quotes(name) + "; " +
                           suggest_name(name, builtin_textures()));
        } else if (texture.empty() || texture.find('\0') != std::string_view::npos) {
            report(ProblemCode::unknown_reference, at.trace,
                   R"(this names no texture; for none, use "builtin:square")");
        } else if (!texture.starts_with(data_prefix)) {
            check_length(texture, max_path_bytes, at);
        }
    }

    void check_mesh_reference(std::string_view mesh, const At& at) {
        if (mesh.starts_with(builtin_prefix)) {
            const std::string_view name = mesh.substr(builtin_prefix.size());
            if (!find_builtin_mesh(name))
                report(ProblemCode::unknown_reference, at.trace,
                       "there is no built-in mesh " + in_quotes(name) + "; " + suggest_name(name, builtin_meshes()));
        } else if (mesh.empty() || mesh.starts_with(field_prefix) || mesh.find('\0') != std::string_view::npos) {
            report(ProblemCode::unknown_reference, at.trace, R"(this names no mesh; give a path, or "builtin:box")");
        } else if (!mesh.starts_with(data_prefix)) {
            check_length(mesh, max_path_bytes, at);
        }
    }

    const EffectDesc& effect_;
    Problems& problems_;
};

} // namespace

Problems validate(const EffectDesc& desc, const Limits& limits) {
    Problems problems;
    Validator(desc, problems).check_object(group_of(desc), {});
    check_rules(desc, limits, problems);
    if (problems.size() > max_problems) problems.resize(max_problems);
    return problems;
}

} // namespace hibana
