// Colours and icons: neutral greys that leave colour judgement alone, and one ember accent.
#pragma once

#include "app/editor/widgets/imgui_versions.hpp"

namespace hibana {

namespace palette {
inline constexpr ImU32 gap = IM_COL32(13, 14, 16, 255);
inline constexpr ImU32 canvas = IM_COL32(20, 21, 24, 255);
inline constexpr ImU32 panel = IM_COL32(30, 32, 36, 255);
inline constexpr ImU32 heading = IM_COL32(39, 42, 47, 255);
inline constexpr ImU32 control = IM_COL32(48, 51, 58, 255);
inline constexpr ImU32 hovered = IM_COL32(62, 66, 75, 255);
inline constexpr ImU32 filled = IM_COL32(76, 84, 100, 255);
inline constexpr ImU32 rule = IM_COL32(255, 255, 255, 20);
inline constexpr ImU32 text = IM_COL32(228, 230, 235, 255);
inline constexpr ImU32 muted = IM_COL32(154, 160, 171, 255);
inline constexpr ImU32 faint = IM_COL32(104, 110, 121, 255);
inline constexpr ImU32 accent = IM_COL32(255, 150, 64, 255);
inline constexpr ImU32 selected = IM_COL32(104, 66, 38, 255);
inline constexpr ImU32 cool = IM_COL32(96, 190, 255, 255);
inline constexpr ImU32 violet = IM_COL32(190, 150, 255, 255);
inline constexpr ImU32 keyframe = IM_COL32(250, 208, 92, 255);
inline constexpr ImU32 danger = IM_COL32(255, 112, 102, 255);
inline constexpr ImU32 axes[] = {IM_COL32(240, 98, 98, 255), IM_COL32(130, 208, 96, 255), IM_COL32(92, 152, 255, 255)};
} // namespace palette

constexpr ImU32 faded(ImU32 color, float opacity) {
    return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(opacity * 255) << IM_COL32_A_SHIFT;
}

// A Fork Awesome glyph, and the plain text that stands in where that font is missing.
struct Icon {
    const char* glyph;
    const char* plain;

    const char* text() const;
};

// clang-format off
#define HIBANA_ICONS(X) \
    X(play, "\uf04b", ">") X(pause, "\uf04c", "||") X(next, "\uf051", ">|") X(previous, "\uf048", "|<") \
    X(restart, "\uf049", "<<") X(loop, "\uf079", "L") X(undo, "\uf0e2", "<") \
    X(add, "\uf067", "+") X(duplicate, "\uf24d", "2") X(remove, "\uf1f8", "x") X(close, "\uf00d", "x") \
    X(shown, "\uf06e", "o") X(hidden, "\uf070", "-") X(solo, "\uf192", "S") X(search, "\uf002", "?") \
    X(effect, "\uf013", "*") X(emitter, "\uf06d", "E") X(field, "\uf009", "F") X(wave, "\uf201", "W") \
    X(parameter, "\uf1de", "P") X(grid, "\uf00a", "#") X(gizmos, "\uf05b", "+") X(frame, "\uf00e", "[]") \
    X(cube, "\uf1b2", "3D") X(arrows, "\uf124", "/") X(slice, "\uf07e", "-") X(histogram, "\uf080", "H") \
    X(compare, "\uf0db", "AB") X(camera, "\uf03d", "C") X(image, "\uf03e", "B") X(layers, "\uf2d2", "O") \
    X(motion, "\uf1ce", "M") X(random, "\uf074", "~") X(more, "\uf141", "...") \
    X(open, "\uf0d7", "v") X(closed, "\uf0da", ">") X(folder, "\uf07b", "/") X(file, "\uf016", " ") \
    X(group, "\uf247", "G") X(preset, "\uf0c1", "P") X(move, "\uf047", "W") X(turn, "\uf021", "E") \
    X(scale, "\uf065", "R") X(snap, "\uf076", "S") X(fit, "\uf07e", "<>") X(fold, "\uf068", "_") \
    X(filter, "\uf0b0", "=") \
    X(pin, "\uf08d", "P") \
    X(up, "\uf062", "..") X(home, "\uf015", "~") X(warning, "\uf071", "!") X(check, "\uf00c", "v")
// clang-format on

namespace icon {
#define HIBANA_ICON_CONSTANT(name, glyph, plain) inline constexpr Icon name{glyph, plain};
#define HIBANA_ICON_NAME(name, glyph, plain) name,
HIBANA_ICONS(HIBANA_ICON_CONSTANT)
inline constexpr Icon all[] = {HIBANA_ICONS(HIBANA_ICON_NAME)};
} // namespace icon

void apply_theme();

} // namespace hibana
