// Divides the window among the panes, with splitters between them.
#pragma once

#include "app/document/settings.hpp"
#include "app/editor/widgets/box.hpp"

#include <optional>

namespace hibana {

struct PaneLayout {
    Box outline;
    Box inspector;
    std::optional<Box> plane;
    std::optional<Box> waves;
    std::optional<Box> scene;
    std::optional<Box> timeline;
};

// Draws the splitters, and keeps what they were dragged to in `settings`. `has_scene` is false for a preset
// of noise alone, which gives its room to the plane and the waves.
PaneLayout lay_out(const Box& room, Settings& settings, bool has_scene);

// A fixed window. Always follow it with ImGui::End().
void begin_pane(const char* name, const Box& box, ImVec2 padding = {6, 6}, ImGuiWindowFlags flags = 0);

} // namespace hibana
