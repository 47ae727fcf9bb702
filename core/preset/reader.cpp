#include "core/preset/reader.hpp"

#include "core/preset/limits.hpp"
#include "core/preset/preset.hpp"
#include "core/preset/trace.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>
#include <bitset>
#include <cfloat>
#include <charconv>
#include <cmath>

namespace hibana {
namespace {

using Type = JsonNode::Type;

std::string describe(const JsonNode& node) {
    switch (node.type) {
    case Type::null: return "null";
    case Type::boolean: return node.number != 0 ? "true" : "false";
    case Type::number: return number_text(node.number);
    case Type::string: return "the text " + in_quotes(node.text);
    case Type::array: return "a list of " + std::to_string(node.items.size());
    case Type::object: return "an object";
    }
    return {};
}

bool is_list(const JsonNode& node, size_t size) { return node.type == Type::array && node.items.size() == size; }

bool is_numbers(const JsonNode& node) {
    return node.type == Type::array && std::all_of(node.items.begin(), node.items.end(),
                                                   [](const JsonNode& item) { return item.type == Type::number; });
}

// Validation refuses what does not fit, so this only has to stay finite.
float narrow(const JsonNode& node) { return static_cast<float>(std::clamp<double>(node.number, -FLT_MAX, FLT_MAX)); }

std::optional<Color> parse_color(const JsonNode& node) {
    const auto& n = node.items;
    if (is_numbers(node) && (n.size() == 3 || n.size() == 4))
        return Color{narrow(n[0]), narrow(n[1]), narrow(n[2]), n.size() == 4 ? narrow(n[3]) : 1};

    const std::string& text = node.text;
    if (!text.starts_with('#')) return std::nullopt;
    const size_t digits = text.size() - 1;
    const size_t width = digits == 3 || digits == 4 ? 1 : 2;
    if (digits != 3 * width && digits != 4 * width) return std::nullopt;
    float channels[4] = {1, 1, 1, 1};
    for (size_t i = 0; i < digits / width; ++i) {
        const char* first = text.data() + 1 + i * width;
        unsigned level = 0;
        if (std::from_chars(first, first + width, level, 16).ptr != first + width) return std::nullopt;
        channels[i] = static_cast<float>(width == 1 ? level * 17 : level) / 255;
    }
    return Color{channels[0], channels[1], channels[2], channels[3]};
}

class Reader {
public:
    Reader(const JsonDocument& document, Problems& problems) : document_(document), problems_(problems) {}

    void read_object(const JsonNode& node, const Group& group, const Trace& trace) {
        if (node.type != Type::object && group.table->has_short_form) {
            const Param& first = group.table->params.front();
            return read_any(first.in(group.object), {node, trace, &first});
        }
        if (node.type != Type::object) return expected("an object in { }", {node, trace});
        // The name comes first, as it is part of the other members' paths.
        std::string* name = name_of(group);
        if (const JsonNode* given = name ? node.member("name") : nullptr) *name = given->text;

        std::bitset<256> seen;
        for (const JsonNode& member : node.items) {
            const Trace step{&trace, member.key};
            const Param* param = group.table->find(member.key);
            if (!param) {
                read_unlisted(node, member, *group.table, step);
            } else if (const auto index = static_cast<size_t>(param - group.table->params.data()); seen[index]) {
                report_duplicate(node, member, step);
            } else {
                seen.set(index);
                read_any(param->in(group.object), {member, step, param});
            }
        }
    }

    void read_value(const JsonNode& node, const Param& param, const Value& value) {
        const Trace trace{nullptr, param.key};
        read_any(value, {node, trace, &param});
    }

private:
    struct Source {
        const JsonNode& node;
        const Trace& trace;
        const Param* param = nullptr;
    };

    void read_any(const Value& value, const Source& source) {
        visit_value([&](const auto& view) { read(view, source); }, value);
    }

    bool full() const { return problems_.size() >= max_problems; }

    void report(ProblemCode code, uint32_t offset, const Trace& trace, std::string message) {
        if (!full()) document_.place(problems_.emplace_back(Problem{code, trace.path(), std::move(message)}), offset);
    }

    void report_duplicate(const JsonNode& object, const JsonNode& member, const Trace& trace) {
        if (full()) return;
        Problem first{};
        document_.place(first, object.member(member.key)->key_offset);
        report(ProblemCode::duplicate_key, member.key_offset, trace,
               "duplicate key, first given on line " + std::to_string(first.line) + "; keep only one of them");
    }

    void read_unlisted(const JsonNode& object, const JsonNode& member, const Table& table, const Trace& trace) {
        if (full()) return;
        if (&table == &table_of<EffectDesc>() && (member.key == "format" || member.key == "version")) {
            if (object.member(member.key) != &member) report_duplicate(object, member, trace);
            return;
        }
        std::vector<std::string_view> keys;
        for (const Param& param : table.params) keys.push_back(param.key);
        report(ProblemCode::unknown_key, member.key_offset, trace,
               "unknown key " + in_quotes(member.key) + " in this " + std::string(table.name) + "; " +
                   suggest(member.key, keys));
    }

    void expected(std::string_view form, const Source& source) {
        report(ProblemCode::wrong_type, source.node.offset, source.trace,
               "found " + describe(source.node) + "; write " + std::string(form));
    }

    void expected_numbers(std::string_view form, size_t count, const Source& source) {
        const JsonNode& node = source.node;
        const bool comma_in_text = node.text.find(',') != std::string::npos &&
                                   node.text.find_first_not_of("0123456789,-") == std::string::npos;
        if (comma_in_text || (count > 1 && is_numbers(node) && node.items.size() > count && has_tight_comma(node)))
            return report(ProblemCode::decimal_comma, node.offset, source.trace,
                          "found " + describe(node) + ", which looks like a decimal comma; write " + std::string(form) +
                              " with a decimal point");
        expected(form, source);
    }

    bool has_tight_comma(const JsonNode& list) const {
        return std::any_of(list.items.begin() + 1, list.items.end(), [&](const JsonNode& item) {
            return item.offset != JsonNode::nowhere && document_.text[item.offset - 1] == ',';
        });
    }

    void read(bool* value, const Source& source) {
        if (source.node.type == Type::boolean) *value = source.node.number != 0;
        else expected("true or false, without quotes", source);
    }

    template <class Integer>
    requires std::is_integral_v<Integer>
    void read(Integer* value, const Source& source) {
        const double number = source.node.number;
        const Interval& limits = source.param->limits;
        if (source.node.type != Type::number || number != std::floor(number)) expected("a whole number", source);
        else if (number >= limits.min && number <= limits.max) *value = static_cast<Integer>(number);
        else
            report(ProblemCode::out_of_range, source.node.offset, source.trace,
                   out_of_range(number_text(number), limits));
    }

    void read(float* value, const Source& source) {
        if (source.node.type == Type::number) *value = narrow(source.node);
        else expected_numbers("a number", 1, source);
    }

    void read(double* value, const Source& source) {
        if (source.node.type == Type::number) *value = source.node.number;
        else expected_numbers("a number", 1, source);
    }

    void read(Range* value, const Source& source) {
        const JsonNode& node = source.node;
        if (node.type == Type::number) *value = narrow(node);
        else if (is_list(node, 2) && is_numbers(node)) *value = {narrow(node.items[0]), narrow(node.items[1])};
        else expected_numbers("a number or [min, max]", 2, source);
    }

    template <class T>
    void read(std::optional<T>* value, const Source& source) {
        if (source.node.type != Type::null) read(&value->emplace(), source);
    }

    template <glm::length_t size, class T>
    void read(glm::vec<size, T>* value, const Source& source) {
        if (!is_list(source.node, size) || !is_numbers(source.node))
            return expected_numbers(size == 2 ? "two numbers, [x, y]" : "three numbers, [x, y, z]", size, source);
        for (glm::length_t i = 0; i < size; ++i)
            read(&(*value)[i], {source.node.items[static_cast<size_t>(i)], source.trace});
    }

    void read(Color* value, const Source& source) {
        if (const auto color = parse_color(source.node)) *value = *color;
        else expected(R"(a colour as "#rrggbb", "#rrggbbaa" or [r, g, b, a] from 0 to 1)", source);
    }

    void read(ColorRange* value, const Source& source) {
        if (is_list(source.node, 2) && !is_numbers(source.node)) {
            read(&value->from, {source.node.items[0], source.trace});
            read(&value->to, {source.node.items[1], source.trace});
        } else {
            read(&value->from, source);
            value->to = value->from;
        }
    }

    void read(std::string* value, const Source& source) {
        if (source.node.type != Type::string) return expected("text in double quotes", source);
        *value = source.node.text;
        // Like choices, these may come in any letter case.
        if (source.param->role == TextRole::setting)
            for (char& c : *value) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }

    template <class Key, class T>
    void read_keys(std::vector<Key>& keys, T Key::*member, std::string_view form, const Source& source) {
        if (source.node.type != Type::array) return expected("a list of keys, each " + std::string(form), source);
        keys.clear();
        keys.reserve(source.node.items.size());
        for (const JsonNode& item : source.node.items) {
            if (!is_list(item, 2)) {
                expected_numbers(form, 2, {item, source.trace});
                continue;
            }
            Key& key = keys.emplace_back();
            read(&key.at, {item.items[0], source.trace});
            read(&(key.*member), {item.items[1], source.trace});
        }
    }

    void read(Curve* value, const Source& source) {
        constexpr std::string_view form = "[position, value]";
        if (source.node.type != Type::object) return read_keys(value->keys, &Curve::Key::value, form, source);
        for (const JsonNode& member : source.node.items) {
            if (full()) return;
            const Trace step{&source.trace, member.key};
            constexpr std::string_view keys[] = {"keys", "smooth"};
            if (source.node.member(member.key) != &member) report_duplicate(source.node, member, step);
            else if (member.key == keys[0]) read_keys(value->keys, &Curve::Key::value, form, {member, step});
            else if (member.key == keys[1]) read(&value->smooth, {member, step});
            else
                report(ProblemCode::unknown_key, member.key_offset, step,
                       "unknown key in a curve; " + suggest(member.key, keys));
        }
    }

    void read(Gradient* value, const Source& source) {
        read_keys(value->keys, &Gradient::Key::color, R"([position, "#rrggbbaa"])", source);
    }

    void read(std::vector<float>* value, const Source& source) {
        if (!is_numbers(source.node)) return expected("a list of numbers", source);
        for (const JsonNode& item : source.node.items) value->push_back(narrow(item));
    }

    void read(Ease* value, const Source& source) {
        const JsonNode& node = source.node;
        if (node.type == Type::string)
            return read_choice(reinterpret_cast<uint8_t&>(value->type), ease_names(), source);
        if (!is_list(node, 4) || !is_numbers(node))
            return expected_numbers(R"(an ease such as "out_cubic", or Bézier handles as [x1, y1, x2, y2])", 4, source);
        value->type = EaseType::bezier;
        std::transform(node.items.begin(), node.items.end(), value->handles.begin(), narrow);
    }

    void read_key_value(Keyframe& key, const Source& source) {
        const JsonNode& node = source.node;
        if (node.type == Type::number) {
            key.value[0] = narrow(node);
        } else if (is_numbers(node) && node.items.size() >= 2 && node.items.size() <= key.value.size()) {
            key.size = static_cast<uint8_t>(node.items.size());
            std::transform(node.items.begin(), node.items.end(), key.value.begin(), narrow);
        } else if (const std::optional<Color> color = parse_color(node)) {
            key.size = 4;
            key.value = {color->r, color->g, color->b, color->a};
        } else {
            expected_numbers("a number, [min, max], [x, y, z] or a colour", 1, source);
        }
    }

    void read(Keyframes* keys, const Source& source) {
        constexpr std::string_view form = "[time, value] or [time, value, ease]";
        if (source.node.type != Type::array) return expected("a list of keys, each " + std::string(form), source);
        for (const JsonNode& item : source.node.items) {
            if (!is_list(item, 2) && !(is_list(item, 3) && item.items[2].type != Type::number)) {
                expected_numbers(form, 2, {item, source.trace});
                continue;
            }
            Keyframe& key = keys->emplace_back();
            read(&key.time, {item.items[0], source.trace});
            read_key_value(key, {item.items[1], source.trace});
            if (item.items.size() == 3) read(&key.ease, {item.items[2], source.trace});
        }
    }

    void read_choice(uint8_t& index, std::span<const std::string_view> choices, const Source& source) {
        const auto found = std::find_if(choices.begin(), choices.end(), [&](std::string_view name) {
            return equal_ignoring_case(name, source.node.text);
        });
        if (found != choices.end()) index = static_cast<uint8_t>(found - choices.begin());
        else
            report(ProblemCode::unknown_choice, source.node.offset, source.trace,
                   describe(source.node) + " is not a choice here; " + suggest(source.node.text, choices));
    }

    void read(const Choice& value, const Source& source) { read_choice(*value.index, source.param->choices, source); }

    void read(const Group& value, const Source& source) { read_object(source.node, value, source.trace); }

    void read(const List& value, const Source& source) {
        const auto& items = source.node.items;
        if (source.node.type != Type::array) return expected("a list in [ ]", source);
        if (static_cast<double>(items.size()) > source.param->limits.max)
            return report(ProblemCode::limit, source.node.offset, source.trace,
                          too_many(items.size(), static_cast<size_t>(source.param->limits.max)));
        for (size_t i = 0; i < items.size(); ++i) read_object(items[i], value.add(), {&source.trace, {}, &value, i});
    }

    const JsonDocument& document_;
    Problems& problems_;
};

} // namespace

void read_description(const JsonDocument& document, EffectDesc& desc, Problems& problems) {
    Reader(document, problems).read_object(*document.root, group_of(desc), {});
}

Problems read_value(const Param& param, const Value& value, std::string_view json) {
    Problems problems;
    const auto read = [&](std::string_view text) {
        assign(value, param.default_value());
        const JsonDocument document = parse_json(text, problems);
        if (document.root) Reader(document, problems).read_value(*document.root, param, value);
    };
    const std::string before = write_value(param, value);
    read(json);
    if (!problems.empty()) read(before);
    return problems;
}

} // namespace hibana
