#include "app/platform/locations.hpp"

#include <cstdlib>

namespace hibana {
namespace {

namespace fs = std::filesystem;

fs::path path_in_variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

} // namespace

fs::path program_file() {
    std::error_code ignored;
    return fs::read_symlink("/proc/self/exe", ignored);
}

fs::path home_folder() {
    const fs::path home = path_in_variable("HOME");
    return home.empty() ? "/" : home;
}

fs::path config_folder() {
    if (const fs::path config = path_in_variable("XDG_CONFIG_HOME"); !config.empty()) return config / "hibana";
    if (const fs::path home = path_in_variable("HOME"); !home.empty()) return home / ".config" / "hibana";
    return fs::temp_directory_path() / "hibana";
}

} // namespace hibana
