// The passes that come before a strict JSON parser.
#pragma once

#include "core/preset/problem.hpp"

#include <optional>

namespace hibana {

// Drops a byte order mark and converts UTF-16. Empty when UTF-16 is malformed.
std::optional<std::string> to_utf8(std::string_view bytes);

struct JsonScan {
    struct Finding {
        ProblemCode code;
        uint32_t offset;
        std::string message;
    };

    std::string strict;           // the text with comments and trailing commas blanked, so offsets hold
    std::vector<uint32_t> tokens; // where each key and value starts
    std::vector<Finding> findings;
    bool had_comments = false;
    bool parsable = true;
};

JsonScan scan_json(std::string_view text);

} // namespace hibana
