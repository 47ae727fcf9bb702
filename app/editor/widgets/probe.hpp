// Tells window tests where things are and what they show. With HIBANA_PROBE naming a file, each frame
// replaces that file; otherwise these calls do nothing. tests/window/driver.hpp reads it.
#pragma once

#include "app/editor/widgets/box.hpp"

#include <string_view>

namespace hibana {

bool probing();
void probe_box(std::string_view name, const Box& box);
void probe_item(std::string_view name); // ImGui's last item
void probe_value(std::string_view name, std::string_view value);
void probe_value(std::string_view name, double value);

// Writes what was gathered, followed by the document's text.
void finish_probe(std::string_view preset);

} // namespace hibana
