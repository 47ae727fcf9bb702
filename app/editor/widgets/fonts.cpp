#include "app/editor/widgets/fonts.hpp"

#include "app/editor/widgets/imgui_versions.hpp"
#include "app/editor/widgets/theme.hpp"

#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace hibana {
namespace {

namespace fs = std::filesystem;

constexpr float text_size = 15;
constexpr ImWchar usual_glyphs[] = {0x20, 0x17f, 0x370, 0x4ff, 0x2010, 0x2026, 0x2190, 0x2193, 0x2212, 0x2212, 0};

struct Fonts {
    ImFontGlyphRangesBuilder wanted;
    ImVector<ImWchar> text_ranges;
    ImVector<ImWchar> icon_ranges;
    std::map<std::string, fs::path> installed; // by file name
    float density = 0;
    bool stale = false;
    bool icons = false;
    ImFont* bold = nullptr;
};

std::map<std::string, fs::path> installed_fonts() {
    std::vector<fs::path> folders = {"/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts"};
    if (const char* home = std::getenv("HOME")) folders.push_back(fs::path(home) / ".local/share/fonts");
    if (const char* conda = std::getenv("CONDA_PREFIX")) folders.push_back(fs::path(conda) / "fonts");
    std::map<std::string, fs::path> files;
    for (const fs::path& folder : folders) {
        std::error_code error;
        for (fs::recursive_directory_iterator it(folder, fs::directory_options::skip_permission_denied, error), end;
             !error && it != end; it.increment(error)) {
            std::error_code ignored;
            if (it->is_regular_file(ignored)) files.emplace(it->path().filename().string(), it->path());
        }
    }
    return files;
}

Fonts& fonts() {
    static Fonts state = [] {
        Fonts fresh{.installed = installed_fonts()};
        fresh.wanted.AddRanges(usual_glyphs);
        return fresh;
    }();
    return state;
}

// Loads the first of these files that is installed.
ImFont* add_font(std::initializer_list<const char*> names, float size, const ImFontConfig& config,
                 const ImWchar* ranges) {
    for (const char* name : names)
        if (const auto found = fonts().installed.find(name); found != fonts().installed.end())
            return ImGui::GetIO().Fonts->AddFontFromFileTTF(found->second.c_str(), size, &config, ranges);
    return nullptr;
}

ImFont* add_family(std::initializer_list<const char*> names, float density) {
    Fonts& state = fonts();
    const float size = text_size * density;
    ImFontConfig config;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15f;
    ImFont* font = add_font(names, size, config, state.text_ranges.Data);
    if (!font) {
        config.SizePixels = 13 * density;
        font = ImGui::GetIO().Fonts->AddFontDefault(&config);
    }

    config.MergeMode = true;
    ImFontConfig icon_config = config;
    icon_config.GlyphMinAdvanceX = size;
    state.icons = add_font({"forkawesome-webfont.ttf"}, std::round(size * 0.87f), icon_config, state.icon_ranges.Data);
    add_font({"VL-PGothic-Regular.ttf", "NotoSansCJK-Regular.ttc", "ipagp.ttf", "DroidSansFallbackFull.ttf"}, size,
             config, state.text_ranges.Data);
    add_font({"DejaVuSans.ttf"}, size, config, state.text_ranges.Data);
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

    add_family({"Inter-Regular.otf", "Inter-Regular.ttf", "NotoSans-Regular.ttf", "DejaVuSans.ttf"}, density);
    state.bold =
        add_family({"Inter-SemiBold.otf", "Inter-SemiBold.ttf", "NotoSans-Bold.ttf", "DejaVuSans-Bold.ttf"}, density);
    upload_fonts(density);
}

void need_glyph(uint32_t code_point) {
    const bool is_icon = code_point >= 0xe000 && code_point <= 0xf8ff;
    if (fonts_grow_on_demand || code_point < 0x80 || code_point > 0xffff || is_icon) return;
    if (fonts().wanted.GetBit(code_point)) return;
    fonts().wanted.SetBit(code_point);
    fonts().stale = true;
}

void need_glyphs(std::string_view utf8) {
    const auto bits = [&](size_t at, unsigned mask) { return static_cast<unsigned char>(utf8[at]) & mask; };
    for (size_t i = 0; i < utf8.size(); ++i) {
        if (bits(i, 0xe0) == 0xc0 && i + 1 < utf8.size()) need_glyph(bits(i, 0x1f) << 6 | bits(i + 1, 0x3f));
        if (bits(i, 0xf0) == 0xe0 && i + 2 < utf8.size())
            need_glyph(bits(i, 0x0f) << 12 | bits(i + 1, 0x3f) << 6 | bits(i + 2, 0x3f));
    }
}

bool fonts_are_stale() { return fonts().stale; }
ImFont* bold_font() { return fonts().bold; }
bool has_icon_font() { return fonts().icons; }

} // namespace hibana
