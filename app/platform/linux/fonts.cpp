#include "app/platform/fonts.hpp"

#include "app/platform/locations.hpp"

#include <fontconfig/fontconfig.h>

#include <memory>
#include <span>

namespace hibana {
namespace {

struct FontQuery {
    const char* pattern;
    FcChar32 needed; // fontconfig always offers something, so a font must show that it has this character
};

// In the order of FontRole.
constexpr FontQuery font_queries[] = {{"Inter,Noto Sans,sans\\-serif:weight=80", U'a'},
                                      {"Inter,Noto Sans,sans\\-serif:weight=180", U'a'},
                                      {"forkawesome", 0xf2e0},
                                      {"VL PGothic,Noto Sans CJK JP,sans\\-serif:lang=ja", U'火'},
                                      {"DejaVu Sans,sans\\-serif", U'→'}};

const FcChar8* fc_text(const char* text) { return reinterpret_cast<const FcChar8*>(text); }

FcConfig* font_config() {
    static const auto config = [] {
        FcConfig* loaded = FcInitLoadConfigAndFonts();
        if (const auto shipped = shipped_folder("fonts"); loaded && !shipped.empty())
            FcConfigAppFontAddDir(loaded, fc_text(shipped.c_str()));
        return std::unique_ptr<FcConfig, void (*)(FcConfig*)>(loaded, FcConfigDestroy);
    }();
    return config.get();
}

// Dear ImGui reads neither web fonts nor the instances of a variable font, whose index has high bits set.
std::optional<FontFile> usable_file(const FcPattern* font, FcChar32 needed) {
    FcChar8* name = nullptr;
    FcCharSet* characters = nullptr;
    FontFile file;
    if (FcPatternGetString(font, FC_FILE, 0, &name) != FcResultMatch ||
        FcPatternGetInteger(font, FC_INDEX, 0, &file.index) != FcResultMatch || file.index > 0xffff ||
        FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch || !FcCharSetHasChar(characters, needed))
        return std::nullopt;
    file.path = reinterpret_cast<const char*>(name);
    const std::filesystem::path type = file.path.extension();
    return type == ".ttf" || type == ".otf" || type == ".ttc" ? std::optional(file) : std::nullopt;
}

} // namespace

std::optional<FontFile> find_font(FontRole role) {
    const FontQuery& query = font_queries[static_cast<size_t>(role)];
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> pattern(FcNameParse(fc_text(query.pattern)),
                                                                   FcPatternDestroy);
    if (!pattern || !font_config()) return std::nullopt;
    FcConfigSubstitute(font_config(), pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> ranked(
        FcFontSort(font_config(), pattern.get(), FcFalse, nullptr, &result), FcFontSetDestroy);
    if (!ranked) return std::nullopt;
    for (const FcPattern* font : std::span(ranked->fonts, static_cast<size_t>(ranked->nfont)))
        if (std::optional<FontFile> file = usable_file(font, query.needed)) return file;
    return std::nullopt;
}

} // namespace hibana
