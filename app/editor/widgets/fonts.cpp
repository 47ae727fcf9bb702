#include "app/editor/widgets/fonts.hpp"

#include "app/editor/widgets/imgui_versions.hpp"
#include "app/editor/widgets/theme.hpp"
#include "app/platform/fonts.hpp"
#include "core/platform/files.hpp"

#include <utf8.h>

#include <cmath>
#include <map>

namespace hibana {
namespace {

constexpr float text_size = 15;
constexpr ImWchar usual_glyphs[] = {0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2026, 0x2190, 0x2193, 0x2212, 0x2212, 0};

struct Fonts {
    ImFontGlyphRangesBuilder wanted;
    ImVector<ImWchar> text_ranges;
    ImVector<ImWchar> icon_ranges;
    std::map<FontRole, std::optional<FontFile>> files;
    float density = 0;
    bool stale = false;
    bool icons = false;
    ImFont* bold = nullptr;
};

Fonts& fonts() {
    static Fonts state = [] {
        Fonts fresh;
        fresh.wanted.AddRanges(usual_glyphs);
        return fresh;
    }();
    return state;
}

ImFont* add_font(FontRole role, float size, ImFontConfig config, const ImWchar* ranges) {
    const auto [entry, is_new] = fonts().files.try_emplace(role);
    if (is_new) entry->second = find_font(role);
    if (!entry->second) return nullptr;
    config.FontNo = entry->second->index;
    return ImGui::GetIO().Fonts->AddFontFromFileTTF(utf8_of(entry->second->path).c_str(), size, &config, ranges);
}

ImFont* add_family(FontRole role, float density) {
    Fonts& state = fonts();
    const float size = text_size * density;
    ImFontConfig config;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;
    ImFont* font = add_font(role, size, config, state.text_ranges.Data);
    if (!font) {
        config.SizePixels = 13 * density;
        font = ImGui::GetIO().Fonts->AddFontDefault(&config);
    }

    config.MergeMode = true;
    ImFontConfig icon_config = config;
    icon_config.GlyphMinAdvanceX = size;
    state.icons = add_font(FontRole::icons, std::round(size * 0.87f), icon_config, state.icon_ranges.Data);
    add_font(FontRole::japanese, size, config, state.text_ranges.Data);
    add_font(FontRole::symbols, size, config, state.text_ranges.Data);
    return font;
}

} // namespace

void update_fonts(float pixels_per_logical) {
    Fonts& state = fonts();
    const float density = fonts_grow_on_demand ? 1 : pixels_per_logical;
    if (!state.stale && state.density == density) return;
    state.stale = false;
    state.density = density;

    ImGui::GetIO().Fonts->Clear();
    state.text_ranges.clear();
    state.wanted.BuildRanges(&state.text_ranges);
    ImFontGlyphRangesBuilder icons;
    for (const Icon& icon : icon::all) icons.AddText(icon.glyph);
    state.icon_ranges.clear();
    icons.BuildRanges(&state.icon_ranges);

    add_family(FontRole::text, density);
    state.bold = add_family(FontRole::bold, density);
    upload_fonts(density);
}

void need_glyph(uint32_t code_point) {
    const bool is_icon = code_point >= 0xe000 && code_point <= 0xf8ff;
    if (fonts_grow_on_demand || code_point < 0x80 || code_point > 0xffff || is_icon) return;
    if (fonts().wanted.GetBit(code_point)) return;
    fonts().wanted.SetBit(code_point);
    fonts().stale = true;
}

void need_glyphs(std::string_view text) {
    const auto valid_end = utf8::find_invalid(text.begin(), text.end());
    for (auto at = text.begin(); at != valid_end;) need_glyph(utf8::unchecked::next(at));
}

bool fonts_are_stale() { return fonts().stale; }
ImFont* bold_font() { return fonts().bold; }
bool has_icon_font() { return fonts().icons; }

} // namespace hibana
