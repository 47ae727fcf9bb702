#include "app/export/noise/texture_set.hpp"

#include "core/platform/files.hpp"

namespace hibana {

std::vector<NoiseFile> noise_files(const NoiseSettings& settings, const std::filesystem::path& file) {
    if (settings.map != NoiseMap::set) return {{file, settings}};
    std::string stem = utf8_of(file.stem());
    if (stem.ends_with("_color")) stem.resize(stem.rfind('_'));
    std::vector<NoiseFile> files;
    const auto add = [&](NoiseMap map, const std::string& suffix) {
        const std::string name = stem + suffix + utf8_of(file.extension());
        files.push_back({file.parent_path() / path_from_utf8(name), settings});
        files.back().settings.map = map;
    };
    add(NoiseMap::color, "_color");
    add(NoiseMap::height, "_height");
    // Eight bits of height would show as steps in a displaced surface.
    if (settings.depth == 0 && extension_of(file) == ".png") files.back().settings.depth = 16;
    add(NoiseMap::normal, "_normal");
    if (settings.channels != NoiseSettings().channels) add(NoiseMap::packed, "_packed");
    return files;
}

} // namespace hibana
