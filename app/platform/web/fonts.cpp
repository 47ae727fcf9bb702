#include "app/platform/fonts.hpp"

#include "app/platform/locations.hpp"

namespace hibana {

std::optional<FontFile> find_font(FontRole role) {
    // In the order of FontRole.
    constexpr const char* names[] = {"Inter-Regular.otf", "Inter-SemiBold.otf", "forkawesome-webfont.ttf",
                                     "VL-PGothic-Regular.ttf"};
    if (role == FontRole::symbols) return std::nullopt;
    return FontFile{shipped_folder("fonts") / names[static_cast<size_t>(role)]};
}

} // namespace hibana
