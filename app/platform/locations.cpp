#include "app/platform/locations.hpp"

namespace hibana {

std::filesystem::path shipped_presets_folder() {
    namespace fs = std::filesystem;
    std::error_code error;
    const fs::path program_folder = fs::read_symlink("/proc/self/exe", error).parent_path();
    for (const char* data : {"hibana-data", HIBANA_DATA_FROM_PROGRAM}) {
        fs::path folder = fs::canonical(program_folder / data / "presets", error);
        if (!error) return folder;
    }
    return {};
}

} // namespace hibana
