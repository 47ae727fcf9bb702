// Divides the window among the panes, with splitters between them.
#pragma once

#include "app/document/settings.hpp"
#include "app/editor/widgets/box.hpp"

#include "core/desc/effect_desc.hpp"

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

// Draws the splitters and the tabs of folded panes, and keeps what is done to them in `settings`. A preset of noise
// alone gives the scene's room to the plane and the waves.
PaneLayout lay_out(const Box& room, Settings& settings, const EffectDesc& effect);

// In the top right corner of the present pane; it must come before the pane's contents.
void fold_button(const char* pane, bool& shown);

// A fixed window. Always follow it with ImGui::End().
void begin_pane(const char* name, const Box& box, ImVec2 padding = {6, 6}, ImGuiWindowFlags flags = 0);

} // namespace hibana
