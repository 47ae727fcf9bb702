#include "core/preset/preset.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

template <class Items, class Write>
std::string joined(const Items& items, const Write& write, std::string_view separator = ", ") {
    std::string text;
    for (size_t i = 0; i < items.size(); ++i) {
        if (i > 0) text += separator;
        text += write(items[i]);
    }
    return text;
}

// Each member is written by write_member(param, value), unless it is at its default and may be left out.
template <class WriteMember>
std::vector<std::string> members(const Group& group, const void* defaults, const WriteMember& write_member) {
    std::vector<std::string> written;
    for (const Param& param : group.table->params) {
        const Value value = param.in(group.object);
        if (param.always_written || !equal(value, param.in(defaults)))
            written.push_back(json_string(param.key) + ": " + write_member(param, value));
    }
    return written;
}

const std::string& as_is(const std::string& text) { return text; }

std::string json(bool value) { return value ? "true" : "false"; }
std::string json(int value) { return std::to_string(value); }
std::string json(uint32_t value) { return std::to_string(value); }
std::string json(float value) { return number_text(value); }
std::string json(double value) { return number_text(value); }
std::string json(const std::string& value) { return json_string(value); }

std::string json(const std::vector<float>& values) {
    return '[' + joined(values, [](float value) { return json(value); }) + ']';
}

std::string json(const Color& color) {
    const std::vector<float> channels{color.r, color.g, color.b, color.a};
    std::string hex = "#";
    for (const float channel : channels) {
        const float level = std::floor(channel * 255 + 0.5f);
        if (!(level >= 0 && level <= 255) || level / 255 != channel) return json(channels);
        const auto byte = static_cast<unsigned>(level);
        hex += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
    }
    if (color.a == 1) hex.resize(7);
    return json_string(hex);
}

template <class A, class B>
std::string pair(const A& first, const B& second) {
    return '[' + json(first) + ", " + json(second) + ']';
}

std::string json(const Range& range) { return range.varies() ? pair(range.min, range.max) : json(range.min); }
std::string json(const ColorRange& range) { return range.varies() ? pair(range.from, range.to) : json(range.from); }
std::string json(const glm::vec2& vector) { return pair(vector.x, vector.y); }
std::string json(const glm::dvec2& vector) { return pair(vector.x, vector.y); }
std::string json(const glm::vec3& vector) { return json(std::vector{vector.x, vector.y, vector.z}); }

template <class T>
std::string json(const std::optional<T>& value) {
    return value ? json(*value) : "null";
}

std::string json(const Curve& curve) {
    const std::string keys =
        '[' + joined(curve.keys, [](const Curve::Key& key) { return pair(key.at, key.value); }) + ']';
    return curve.smooth ? R"({ "keys": )" + keys + R"(, "smooth": true })" : keys;
}

std::string json(const Gradient& gradient) {
    return '[' + joined(gradient.keys, [](const Gradient::Key& key) { return pair(key.at, key.color); }) + ']';
}

std::string json(const Ease& ease) {
    if (ease.type != EaseType::bezier) return json_string(ease_names()[static_cast<size_t>(ease.type)]);
    return json(std::vector(ease.handles.begin(), ease.handles.end()));
}

std::string json(const Keyframe& key) {
    const auto& v = key.value;
    const std::string value = key.size == 1   ? json(v[0])
                              : key.size == 4 ? json(Color{v[0], v[1], v[2], v[3]})
                                              : json(std::vector(v.begin(), v.begin() + key.size));
    return '[' + json(key.time) + ", " + value + (key.ease == Ease{} ? "" : ", " + json(key.ease)) + ']';
}

std::string json(const Keyframes& keys) {
    return '[' + joined(keys, [](const Keyframe& key) { return json(key); }) + ']';
}

std::string on_one_line(const Group& group, const void* defaults) {
    const std::vector<Param>& params = group.table->params;
    const auto is_default = [&](const Param& param) { return equal(param.in(group.object), param.in(defaults)); };
    if (group.table->has_short_form && std::all_of(params.begin() + 1, params.end(), is_default))
        if (std::string first = write_value(params[0], params[0].in(group.object)); first[0] != '{') return first;
    const std::vector<std::string> written = members(group, defaults, write_value);
    return written.empty() ? "{}" : "{ " + joined(written, as_is) + " }";
}

std::string item_on_one_line(const Group& item) { return on_one_line(item, item.table->defaults); }

// The last row of each table written this way is always present, so no edit moves a comma.
std::string on_many_lines(const std::vector<std::string>& lines, const std::string& indent, std::string_view brackets) {
    const std::string inner = '\n' + indent + "  ";
    return brackets[0] + inner + joined(lines, as_is, ',' + inner) + '\n' + indent + brackets[1];
}

// A stack is little but its layers, so each has a line of its own.
std::string part_value(const Param& param, const Value& value) {
    const auto* list = std::get_if<List>(&value);
    if (!list || list->table->name != "layer") return write_value(param, value);
    std::vector<std::string> items;
    for (size_t i = 0; i < list->size(); ++i) items.push_back(item_on_one_line((*list)[i]));
    return on_many_lines(items, "      ", "[]");
}

std::string top_level_value(const Param& param, const Value& value) {
    if (const auto* group = std::get_if<Group>(&value); group && group->table->params.back().always_written)
        return on_many_lines(members(*group, group->table->defaults, write_value), "  ", "{}");
    const auto* list = std::get_if<List>(&value);
    if (!list) return write_value(param, value);

    const bool spread_out = list->table->params.back().always_written;
    std::vector<std::string> items;
    for (size_t i = 0; i < list->size(); ++i)
        items.push_back(spread_out ? on_many_lines(members((*list)[i], list->table->defaults, part_value), "    ", "{}")
                                   : item_on_one_line((*list)[i]));
    return on_many_lines(items, "  ", "[]");
}

} // namespace

std::string write_value(const Param& param, const Value& value) {
    const auto write = [&]<class View>(const View& view) {
        if constexpr (std::is_same_v<View, Choice>) return json_string(param.choices[*view.index]);
        else if constexpr (std::is_same_v<View, Group>)
            return on_one_line(view, std::get<Group>(param.default_value()).object);
        else if constexpr (std::is_same_v<View, List>) return '[' + joined(view, item_on_one_line) + ']';
        else return json(*view);
    };
    return std::visit(write, value);
}

std::string write_preset(const EffectDesc& desc) {
    std::vector<std::string> lines = members(group_of(desc), table_of<EffectDesc>().defaults, top_level_value);
    lines.insert(lines.begin(), {R"("format": "hibana")", R"("version": )" + std::to_string(format_version)});
    return on_many_lines(lines, "", "{}") + '\n';
}

} // namespace hibana
