#include "core/preset/preset.hpp"

#include "core/platform/files.hpp"
#include "core/preset/reader.hpp"
#include "core/preset/wording.hpp"

#include <algorithm>
#include <cmath>

namespace hibana {
namespace {

using Type = JsonNode::Type;

// The wrong kind of file, a newer format and a damaged header are different errors.
std::optional<Problem> check_header(const JsonNode& root) {
    const JsonNode* format = root.member("format");
    if (!format)
        return Problem{ProblemCode::not_a_preset, "",
                       R"(this JSON is not a Hibana preset; if it is meant to be one, add "format": "hibana")"};
    if (!equal_ignoring_case(format->text, "hibana"))
        return Problem{ProblemCode::not_a_preset, "format",
                       R"(this JSON is not a Hibana preset; a preset has "format": "hibana")"};

    const JsonNode* version = root.member("version");
    if (!version || version->type != Type::number || version->number < 1 ||
        version->number != std::floor(version->number))
        return Problem{ProblemCode::bad_version, "version",
                       R"(a preset needs a whole version number; write "version": )" + std::to_string(format_version)};
    if (version->number > format_version)
        return Problem{ProblemCode::too_new, "version",
                       "a newer Hibana saved this as version " + number_text(version->number) +
                           ", and this one reads up to version " + std::to_string(format_version) + "; update Hibana"};
    return std::nullopt;
}

// Calls unnamed items "emitter1" and so on, in the tree, so that paths can reach them.
void name_the_unnamed(JsonNode& root) {
    const Table& effect = table_of<EffectDesc>();
    for (JsonNode& list : root.items) {
        const Param* param = effect.find(list.key);
        if (!param || list.type != Type::array || static_cast<double>(list.items.size()) > param->limits.max) continue;
        const Value value = param->in(effect.defaults);
        if (!std::holds_alternative<List>(value)) continue;
        int number = 0;
        for (JsonNode& item : list.items) {
            if (item.type != Type::object || item.member("name")) continue;
            std::string name;
            for (bool taken = true; taken;) {
                name = std::string(std::get<List>(value).table->name) + std::to_string(++number);
                std::string_view path = name;
                taken = list.step(path) != nullptr;
            }
            item.items.push_back({.type = Type::string, .key = "name", .text = std::move(name)});
        }
    }
}

void put_in_file_order(Problems& problems) {
    std::stable_sort(problems.begin(), problems.end(), [](const Problem& a, const Problem& b) {
        return std::pair(a.line, a.column) < std::pair(b.line, b.column);
    });
}

} // namespace

void Preset::locate(Problems& found) const {
    if (!source) return;
    for (Problem& problem : found)
        if (problem.line == 0) source->place(problem, source->offset_of(problem.path));
}

Preset read_preset(std::string_view bytes, const ReadOptions& options) {
    Preset preset;
    if (bytes.size() > options.limits.preset_bytes) {
        preset.problems.push_back({ProblemCode::limit, "",
                                   "the preset has " + std::to_string(bytes.size()) + " bytes, and the limit is " +
                                       std::to_string(options.limits.preset_bytes) + "; embed smaller textures"});
        return preset;
    }
    const auto document = std::make_shared<JsonDocument>(parse_json(bytes, preset.problems));
    preset.source = document;
    preset.had_comments = document->had_comments;
    if (!document->root) return preset;

    if (std::optional<Problem> problem = check_header(*document->root)) {
        preset.problems = {std::move(*problem)};
        preset.locate(preset.problems);
        return preset;
    }
    // Migrations from older format versions belong here, on the tree, so that reading knows one version.
    name_the_unnamed(*document->root);
    for (const std::string& assignment : options.overrides)
        apply_override(*document->root, assignment, preset.problems);
    if (!options.overrides.empty()) name_the_unnamed(*document->root);
    read_description(*document, preset.desc, preset.problems);

    Problems invalid = validate(preset.desc, options.limits);
    preset.locate(invalid);
    preset.problems.insert(preset.problems.end(), invalid.begin(), invalid.end());
    put_in_file_order(preset.problems);
    return preset;
}

Preset read_preset_file(const std::filesystem::path& file, const ReadOptions& options) {
    const FileBytes read = read_file(file, options.limits.preset_bytes);
    if (read.error.empty()) return read_preset(read.bytes, options);
    const ProblemCode code = read.too_large ? ProblemCode::limit : ProblemCode::unreadable;
    return {.problems = {{code, "", "cannot read the preset: " + read.error}}};
}

} // namespace hibana
