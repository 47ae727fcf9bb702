#include "core/preset/settings.hpp"

#include <charconv>

namespace hibana {
namespace {

struct AsSetting {
    const Param& param;

    std::optional<Setting> made(const float* address, Setting::Kind kind) const {
        if (param.reach == Reach::none) return std::nullopt;
        return Setting{address, kind, static_cast<float>(param.limits.min), static_cast<float>(param.limits.max),
                       param.unit};
    }

    std::optional<Setting> operator()(float* value) const { return made(value, Setting::Kind::number); }
    std::optional<Setting> operator()(Range* value) const { return made(&value->min, Setting::Kind::range); }
    std::optional<Setting> operator()(glm::vec3* value) const { return made(&value->x, Setting::Kind::vector); }
    std::optional<Setting> operator()(Color* value) const { return made(&value->r, Setting::Kind::color); }
    std::optional<Setting> operator()(ColorRange* value) const {
        return made(&value->from.r, Setting::Kind::color_range);
    }
    template <class T>
    std::optional<Setting> operator()(std::optional<T>* value) const {
        return *value ? (*this)(&**value) : std::nullopt;
    }
    template <class Other>
    std::optional<Setting> operator()(const Other& /*value*/) const {
        return std::nullopt;
    }
};

std::string_view take_step(std::string_view& path) {
    const std::string_view step = path.substr(0, path.find('.'));
    path.remove_prefix(std::min(step.size() + 1, path.size()));
    return step;
}

std::optional<Setting> find_in_group(const Group& owner, std::string_view path) {
    // As in files, a group with a short form stands for its first member.
    const Param* param =
        path.empty() && owner.table->has_short_form ? &owner.table->params.front() : owner.table->find(take_step(path));
    if (!param) return std::nullopt;
    const Value value = param->in(owner.object);
    if (const auto* group = std::get_if<Group>(&value)) return find_in_group(*group, path);
    if (const auto* list = std::get_if<List>(&value)) {
        const std::string_view step = take_step(path);
        size_t index = SIZE_MAX;
        const bool whole =
            std::from_chars(step.data(), step.data() + step.size(), index).ptr == step.data() + step.size();
        return whole && index < list->size() ? find_in_group((*list)[index], path) : std::nullopt;
    }

    const std::optional<Setting> setting = visit_value(AsSetting{*param}, value);
    if (!setting || path.empty()) return setting;
    if (setting->kind != Setting::Kind::vector || path.size() > 1 || path[0] < 'x' || path[0] > 'z')
        return std::nullopt;
    return Setting{setting->address + (path[0] - 'x'), Setting::Kind::number, setting->min, setting->max,
                   setting->unit};
}

struct ValueHasher {
    Hasher& hasher;

    void operator()(const Choice& choice) const { hasher.number(*choice.index); }
    void operator()(const Group& group) const {
        const bool is_default = group.table->equal(group.object, group.table->defaults);
        hasher.number(is_default);
        if (is_default) return;
        for (const Param& param : group.table->params) hash_value(hasher, param.in(group.object));
    }
    void operator()(const List& list) const {
        hasher.number(list.size());
        for (size_t i = 0; i < list.size(); ++i) (*this)(list[i]);
    }
    void operator()(std::string* text) const { hasher.text(*text); }
    void operator()(Ease* ease) const {
        hasher.number(static_cast<int>(ease->type)).bytes(&ease->handles, sizeof ease->handles);
    }
    void operator()(Keyframe* key) const {
        hasher.number(key->time).number(key->size).bytes(&key->value, sizeof key->value);
        (*this)(&key->ease);
    }
    void operator()(Gradient* gradient) const { (*this)(&gradient->keys); }
    void operator()(Curve* curve) const {
        hasher.number(curve->smooth);
        (*this)(&curve->keys);
    }
    template <class T>
    void operator()(std::vector<T>* items) const {
        hasher.number(items->size());
        for (T& item : *items) (*this)(&item);
    }
    template <class T>
    void operator()(std::optional<T>* value) const {
        hasher.number(value->has_value());
        if (*value) (*this)(&**value);
    }
    template <class Numbers>
    void operator()(Numbers* numbers) const {
        static_assert(std::is_trivially_copyable_v<Numbers>);
        hasher.bytes(numbers, sizeof *numbers);
    }
};

} // namespace

std::optional<Setting> find_setting(const EmitterDesc& emitter, std::string_view target) {
    return target.ends_with('.') ? std::nullopt : find_in_group(group_of(emitter), target);
}

std::vector<std::string> setting_paths(const EmitterDesc& emitter) {
    std::vector<std::string> paths;
    for_each_param(group_of(emitter), [&](const Param& param, const Group& owner, const std::string& path) {
        if (visit_value(AsSetting{param}, param.in(owner.object))) paths.push_back(path);
    });
    return paths;
}

void hash_value(Hasher& hasher, const Value& value) { visit_value(ValueHasher{hasher}, value); }

} // namespace hibana
