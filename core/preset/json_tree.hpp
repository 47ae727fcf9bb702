// Strict JSON into a tree, by nlohmann-json's parser.
#pragma once

#include "core/preset/json_document.hpp"
#include "core/preset/json_scan.hpp"

namespace hibana {

struct JsonSyntaxError {
    size_t offset = 0;
    std::string complaint; // in the parser's words
};

// False when it fills `error` instead.
bool build_json_tree(const JsonScan& scan, JsonNode& root, JsonSyntaxError& error);

} // namespace hibana
