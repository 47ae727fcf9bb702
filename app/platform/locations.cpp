#include "app/platform/locations.hpp"

namespace hibana {

std::filesystem::path shipped_folder(const char* name) {
    for (const char* data : {"hibana-data", HIBANA_DATA_FROM_PROGRAM}) {
        std::error_code error;
        std::filesystem::path folder = std::filesystem::canonical(program_file().parent_path() / data / name, error);
        if (!error) return folder;
    }
    return {};
}

} // namespace hibana
