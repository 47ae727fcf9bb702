// JSON as people save it, with the place of every key and value.
#pragma once

#include "core/preset/problem.hpp"

#include <optional>

namespace hibana {

struct JsonNode {
    enum class Type : uint8_t { null, boolean, number, string, array, object };
    static constexpr uint32_t nowhere = UINT32_MAX; // set by an override, so not in the text

    Type type = Type::null;
    uint32_t offset = nowhere;
    uint32_t key_offset = nowhere;
    double number = 0; // 0 or 1 for a boolean
    std::string key;   // within an object
    std::string text;
    std::vector<JsonNode> items; // in the order of the file, duplicate keys included

    const JsonNode* member(std::string_view name) const;

    // Follows the first step of a path, and removes it. Null when there is no such step.
    const JsonNode* step(std::string_view& path) const;
};

struct JsonDocument {
    std::string text; // as UTF-8
    std::optional<JsonNode> root;
    bool had_comments = false;

    void place(Problem& problem, uint32_t offset) const;

    // Of the deepest value that the path reaches.
    uint32_t offset_of(std::string_view path) const;
};

// Accepts byte order marks, UTF-16, comments and trailing commas. Without a root, `problems` says why.
JsonDocument parse_json(std::string_view bytes, Problems& problems);

} // namespace hibana
