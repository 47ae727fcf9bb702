// The interface's fonts. They belong to ImGui's one global context, and so does the state here.
#pragma once

#include <cstdint>
#include <string_view>

struct ImFont;

namespace hibana {

// Between frames. Loads the fonts when they are first needed, or lack a glyph, or the density has changed.
void update_fonts(float pixels_per_logical);

// Latin, Greek and Cyrillic are always there. Others are loaded as they turn up, for the next frame.
void need_glyph(uint32_t code_point);
void need_glyphs(std::string_view text);
bool fonts_are_stale();

ImFont* bold_font();
bool has_icon_font();

} // namespace hibana
