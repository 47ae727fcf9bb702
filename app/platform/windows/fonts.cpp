#include "app/platform/fonts.hpp"

#include "app/platform/locations.hpp"
#include "app/platform/windows/win32.hpp"

#include <vector>

namespace hibana {

std::optional<FontFile> find_font(FontRole role) {
    // In the order of FontRole. Each list has the shipped font first, and then those of Windows.
    const std::vector<const char*> names[] = {{"Inter-Regular.otf", "segoeui.ttf"},
                                              {"Inter-SemiBold.otf", "seguisb.ttf"},
                                              {"forkawesome-webfont.ttf"},
                                              {"VL-PGothic-Regular.ttf", "YuGothM.ttc", "msgothic.ttc"},
                                              {"seguisym.ttf"}};
    wchar_t windows[MAX_PATH] = {};
    GetWindowsDirectoryW(windows, MAX_PATH);
    std::error_code ignored;
    for (const char* name : names[static_cast<size_t>(role)])
        for (const std::filesystem::path& folder : {shipped_folder("fonts"), std::filesystem::path(windows) / "Fonts"})
            if (!folder.empty() && std::filesystem::is_regular_file(folder / name, ignored))
                return FontFile{folder / name};
    return std::nullopt;
}

} // namespace hibana
