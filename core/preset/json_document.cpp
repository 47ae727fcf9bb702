#include "core/preset/json_document.hpp"

#include "core/preset/json_tree.hpp"
#include "core/preset/wording.hpp"

#include <charconv>

namespace hibana {
namespace {

// Puts the parser's complaint in an artist's words. `rest` is the text from the place to blame.
Problem explain_syntax(std::string_view complaint, std::string_view rest) {
    const auto mentions = [&](std::string_view words) { return complaint.find(words) < complaint.find("last read"); };
    const auto syntax = [](std::string message) { return Problem{ProblemCode::syntax, "", std::move(message)}; };
    if (mentions("UTF-8")) return {ProblemCode::encoding, "", "this text is not UTF-8; save the file as UTF-8"};
    if (mentions("unexpected end of input") || mentions("missing closing quote"))
        return syntax("the file ends too early; close the open quotes and brackets, or restore the missing part");
    if (mentions("overflow")) return syntax("this number is too large; write a smaller one");
    if (mentions("backslash") || mentions("\\u"))
        return syntax("this text has a stray backslash; write paths with / and a backslash as \\\\");
    if (mentions("control character")) return syntax("this text has no closing quote on its line; add one");
    if (rest.starts_with("=======") || rest.starts_with(">>>>>>>"))
        return {ProblemCode::merge_conflict, "", "this line is left over from a merge conflict; delete it"};
    if (rest.starts_with('\'') || rest.starts_with("\u201c")) return syntax("use plain double quotes (\") here");
    // What a Japanese keyboard or a word processor puts in place of punctuation, digits and the minus sign.
    if (const Character typed = first_character(rest); (typed.code >= 0xff01 && typed.code <= 0xff5e) ||
                                                       (typed.code >= 0x2010 && typed.code <= 0x2015) ||
                                                       typed.code == 0x2212 || typed.code == 0x3001)
        return syntax(in_quotes(rest.substr(0, typed.bytes)) + " (" + typed.notation() +
                      ") only looks like a plain character; type the ASCII one");
    if (mentions("expected end of input")) return syntax("there is more after the closing bracket; remove it");
    if (mentions("invalid number") || rest.starts_with('.') || rest.starts_with('+'))
        return syntax("this is not a JSON number; write it like 0.5 or -2");
    if (mentions("object key")) return syntax("expected a key in double quotes here");
    if (mentions("expected ':'")) return syntax("expected a colon after the key; add one");
    if (mentions("expected '}'")) return syntax("expected a comma or } here; add the missing one");
    if (mentions("expected ']'")) return syntax("expected a comma or ] here; add the missing one");
    return syntax("expected a value here: a number, true, false, text in double quotes, [...] or {...}");
}

} // namespace

const JsonNode* JsonNode::member(std::string_view name) const {
    if (type != Type::object) return nullptr;
    for (const JsonNode& item : items)
        if (item.key == name) return &item;
    return nullptr;
}

const JsonNode* JsonNode::step(std::string_view& path) const {
    const JsonNode* found = nullptr;
    size_t length = 0;
    // Names may hold dots, so the longest that fits wins.
    for (const JsonNode& item : items) {
        const JsonNode* name = type == Type::array ? item.member("name") : nullptr;
        const std::string& label = name ? name->text : item.key;
        if (label.size() > length && path.starts_with(label) &&
            (path.size() == label.size() || path[label.size()] == '.')) {
            found = &item;
            length = label.size();
        }
    }
    if (!found && type == Type::array) {
        length = std::min(path.find('.'), path.size());
        size_t index = SIZE_MAX;
        if (std::from_chars(path.data(), path.data() + length, index).ptr == path.data() + length &&
            index < items.size())
            found = &items[index];
    }
    if (found) path.remove_prefix(std::min(length + 1, path.size()));
    return found;
}

void JsonDocument::place(Problem& problem, uint32_t offset) const {
    if (offset == JsonNode::nowhere) return;
    problem.line = problem.column = 1;
    const size_t end = std::min<size_t>(offset, text.size());
    for (size_t i = 0; i < end; ++i) {
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n')) {
            ++problem.line;
            problem.column = 1;
        } else if ((static_cast<uint8_t>(text[i]) & 0xc0) != 0x80) {
            ++problem.column;
        }
    }
}

uint32_t JsonDocument::offset_of(std::string_view path) const {
    uint32_t offset = JsonNode::nowhere;
    for (const JsonNode* node = root ? &*root : nullptr; node; node = node->step(path)) offset = node->offset;
    return offset;
}

JsonDocument parse_json(std::string_view bytes, Problems& problems) {
    JsonDocument document;
    std::optional<std::string> text = to_utf8(bytes);
    if (!text) {
        problems.push_back({ProblemCode::encoding, "", "this is not UTF-8 or UTF-16 text; save it as UTF-8", 1, 1});
        return document;
    }
    document.text = std::move(*text);
    const JsonScan scan = scan_json(document.text);
    document.had_comments = scan.had_comments;

    const auto refuse = [&](ProblemCode code, std::string message) {
        problems.push_back({code, "", std::move(message), 1, 1});
        return std::move(document);
    };
    if (scan.tokens.empty() && scan.findings.empty())
        return refuse(ProblemCode::empty_file,
                      R"(the file is empty; the smallest preset is {"format": "hibana", "version": 1})");
    if (!scan.tokens.empty() && document.text[scan.tokens[0]] == '<')
        return refuse(ProblemCode::not_a_preset, "this is XML, not a Hibana preset; `hibana import` may convert it");

    for (const JsonScan::Finding& finding : scan.findings)
        document.place(problems.emplace_back(Problem{finding.code, "", finding.message}), finding.offset);
    if (!scan.parsable) return document;

    if (JsonSyntaxError error; !build_json_tree(scan, document.root.emplace(), error)) {
        document.root.reset();
        const size_t offset = std::min(error.offset, scan.strict.size());
        Problem problem = explain_syntax(error.complaint, std::string_view(scan.strict).substr(offset));
        document.place(problems.emplace_back(std::move(problem)), static_cast<uint32_t>(offset));
    }
    return document;
}

} // namespace hibana
