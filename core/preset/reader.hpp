#pragma once

#include "core/preset/json_document.hpp"
#include "core/preset/table.hpp"

namespace hibana {

// Fills the description from the document's root. What cannot be read is reported and left at its default.
void read_description(const JsonDocument& document, EffectDesc& desc, Problems& problems);

// Applies one PATH=JSON to the tree.
void apply_override(JsonNode& root, std::string_view assignment, Problems& problems);

} // namespace hibana
