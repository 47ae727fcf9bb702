#include "core/preset/preset.hpp"
#include "core/preset/wording.hpp"

namespace hibana {
namespace {

std::string bounds(const Interval& limits) {
    return R"("minimum": )" + number_text(limits.min) + R"(, "maximum": )" + number_text(limits.max);
}

std::string number(const Interval& limits) { return R"("type": "number", )" + bounds(limits); }

std::string array(const std::string& item, size_t least, size_t most) {
    return R"("type": "array", "items": { )" + item + R"( }, "minItems": )" + std::to_string(least) +
           R"(, "maxItems": )" + std::to_string(most);
}

std::string either(const std::string& a, const std::string& b) { return R"("anyOf": [{ )" + a + " }, { " + b + " }]"; }
std::string one_or_two(const std::string& item) { return either(item, array(item, 2, 2)); }
std::string or_null(const std::string& schema) { return either(schema, R"("type": "null")"); }
std::string reference(std::string_view name) { return R"("$ref": "#/$defs/)" + std::string(name) + '"'; }

std::string enumeration(std::span<const std::string_view> choices) {
    std::string names;
    for (const std::string_view name : choices) names += (names.empty() ? "" : ", ") + json_string(name);
    return R"("enum": [)" + names + ']';
}

std::string keys(const Param& param, const std::string& value) {
    return array(R"("type": "array", "prefixItems": [{ )" + number(param.domain) + " }, { " + value +
                     R"( }], "minItems": 2, "maxItems": 2)",
                 0, max_keys);
}

// The constraints on each kind of value, as the inside of a JSON object.
struct Constraints {
    const Param& param;

    std::string operator()(bool* /*value*/) const { return R"("type": "boolean")"; }
    std::string operator()(int* /*value*/) const { return R"("type": "integer", )" + bounds(param.limits); }
    std::string operator()(uint32_t* /*value*/) const { return R"("type": "integer", )" + bounds(param.limits); }
    std::string operator()(float* /*value*/) const { return number(param.limits); }
    std::string operator()(double* /*value*/) const { return number(param.limits); }
    std::string operator()(Range* /*value*/) const { return one_or_two(number(param.limits)); }
    std::string operator()(Color* /*value*/) const { return reference("color"); }
    std::string operator()(ColorRange* /*value*/) const { return one_or_two(reference("color")); }
    std::string operator()(std::string* /*value*/) const { return R"("type": "string")"; }
    std::string operator()(Gradient* /*value*/) const { return keys(param, reference("color")); }

    std::string operator()(std::vector<float>* /*value*/) const {
        return R"("type": "array", "items": { )" + number(param.limits) + " }";
    }

    template <class T>
    std::string operator()(std::optional<T>* /*value*/) const {
        return or_null((*this)(static_cast<T*>(nullptr)));
    }

    template <glm::length_t size, class T>
    std::string operator()(glm::vec<size, T>* /*value*/) const {
        return array(number(param.limits), size, size);
    }

    std::string operator()(Curve* /*value*/) const {
        const std::string list = keys(param, number(param.limits));
        return either(list, R"("type": "object", "additionalProperties": false, "properties": { "keys": { )" + list +
                                R"( }, "smooth": { "type": "boolean" } })");
    }

    std::string operator()(Ease* /*value*/) const { return reference("ease"); }

    std::string operator()(Keyframes* /*value*/) const {
        const std::string any_number = R"("type": "number")";
        const std::string value = either(either(any_number, array(any_number, 2, 4)), reference("color"));
        return array(R"("type": "array", "prefixItems": [{ )" + number(param.domain) + " }, { " + value + " }, { " +
                         reference("ease") + R"( }], "minItems": 2, "maxItems": 3)",
                     0, max_keyframes);
    }

    std::string operator()(const Choice& /*value*/) const { return enumeration(param.choices); }

    std::string operator()(const Group& group) const {
        const Table& table = *group.table;
        if (!table.has_short_form) return reference(table.name);
        const Param& first = table.params.front();
        return either(reference(table.name),
                      R"("not": { "type": "object" }, )" + std::visit(Constraints{first}, first.in(table.defaults)));
    }

    std::string operator()(const List& list) const {
        return array((*this)(Group{nullptr, list.table}), 0, static_cast<size_t>(param.limits.max));
    }
};

std::string properties(const Table& table, const std::string& indent) {
    std::string text;
    for (const Param& param : table.params) {
        const Value value = param.in(table.defaults);
        const std::string unit = param.unit.empty() ? "" : " (" + std::string(param.unit) + ')';
        text += (text.empty() ? "" : ",\n") + indent + json_string(param.key) + R"(: { "description": )" +
                json_string(std::string(param.help) + unit) + R"(, "default": )" + write_value(param, value) + ", " +
                std::visit(Constraints{param}, value) + " }";
    }
    return text;
}

} // namespace

std::string preset_schema() {
    std::string text = R"({
  "$schema": "https://json-schema.org/draft/2020-12/schema",
  "title": "Hibana preset",
  "type": "object",
  "required": ["format", "version"],
  "additionalProperties": false,
  "properties": {
    "format": { "const": "hibana" },
    "version": { "const": )" +
                       std::to_string(format_version) + " },\n";
    text += properties(table_of<EffectDesc>(), "    ") + "\n  },\n  \"$defs\": {\n";
    for (const Table* table : all_tables()) {
        if (table == &table_of<EffectDesc>()) continue;
        text += "    " + json_string(table->name) +
                R"(: { "type": "object", "additionalProperties": false, "properties": {)" + '\n' +
                properties(*table, "      ") + "\n    } },\n";
    }
    text += R"(    "ease": { )" +
            either(enumeration(ease_names()), array(number({-ease_handle_limit, ease_handle_limit}), 4, 4)) + " },\n";
    const Interval& channel = table_of<PreviewDesc>().find("background")->limits;
    return text + R"(    "color": { )" +
           either(R"x("type": "string", "pattern": "^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$")x",
                  array(number(channel), 3, 4)) +
           " }\n  }\n}\n";
}

} // namespace hibana
