#include "core/preset/limits.hpp"
#include "core/preset/reader.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>

namespace hibana {
namespace {

using Type = JsonNode::Type;

void forget_places(JsonNode& node) {
    node.offset = node.key_offset = JsonNode::nowhere;
    for (JsonNode& item : node.items) forget_places(item);
}

// Shells eat quotes, so a bare word or colour is taken as text.
std::optional<JsonNode> parse_value(std::string_view json, std::string& why_not) {
    Problems problems;
    JsonDocument document = parse_json(json, problems);
    if (document.root && problems.empty()) {
        forget_places(*document.root);
        return std::move(document.root);
    }
    if (!json.empty() && json.find_first_of("[{\"-+.0123456789") != 0)
        return JsonNode{.type = Type::string, .text = std::string(json)};
    why_not = json.empty() ? "there is nothing after the =; add a value" : problems.front().message;
    return std::nullopt;
}

std::string no_such_item(const JsonNode& list, std::string_view step) {
    std::vector<std::string_view> names;
    for (const JsonNode& item : list.items)
        if (const JsonNode* name = item.member("name")) names.push_back(name->text);
    const std::string start = "there is no " + in_quotes(step) + " in this list; ";
    if (!names.empty() || list.items.empty()) return start + suggest(step, names);
    return start + "use an index from 0 to " + std::to_string(list.items.size() - 1);
}

// Returns why it cannot be done. In a list, * stands for every item unless one has that name.
std::optional<std::string> assign_at(JsonNode& start, std::string_view path, JsonNode value) {
    JsonNode* node = &start;
    while (!path.empty()) {
        if (const JsonNode* next = node->step(path)) {
            node = const_cast<JsonNode*>(next);
            continue;
        }
        const std::string_view step = path.substr(0, path.find('.'));
        path.remove_prefix(std::min(step.size() + 1, path.size()));
        if (node->type == Type::array && step == "*") {
            for (JsonNode& item : node->items)
                if (std::optional<std::string> refusal = assign_at(item, path, value)) return refusal;
            return std::nullopt;
        }
        if (node->type == Type::array) return no_such_item(*node, step);
        if (node->type != Type::object) return "this value has no part " + in_quotes(step) + "; set it whole";
        // A list that the file leaves out has no items.
        if (path == "*" || path.starts_with("*.")) return std::nullopt;
        // The reader will say if the key is unknown.
        node = &node->items.emplace_back(JsonNode{.type = Type::object, .key = std::string(step)});
    }
    value.key = node->key;
    *node = std::move(value);
    return std::nullopt;
}

} // namespace

void apply_override(JsonNode& root, std::string_view assignment, Problems& problems) {
    const size_t equals = assignment.find('=');
    std::string_view path = assignment.substr(0, equals);
    const auto refuse = [&, whole_path = path](std::string message) {
        problems.push_back({ProblemCode::bad_override, std::string(whole_path), std::move(message)});
    };
    if (equals == std::string_view::npos || path.empty() ||
        static_cast<size_t>(std::count(path.begin(), path.end(), '.')) > max_name_bytes)
        return refuse("write an override as PATH=JSON, such as emitters.sparks.rate=200");

    std::string why_not;
    std::optional<JsonNode> value = parse_value(assignment.substr(equals + 1), why_not);
    if (!value) return refuse("the value is not JSON: " + why_not);

    if (const std::optional<std::string> refusal = assign_at(root, path, *value)) refuse(*refusal);
}

} // namespace hibana
