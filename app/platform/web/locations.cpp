// All in memory. The user's folders are those of page/storage.ts.
#include "app/platform/locations.hpp"

namespace hibana {

std::filesystem::path program_file() { return "/hibana"; }
std::filesystem::path home_folder() { return "/files"; }
std::filesystem::path config_folder() { return "/config"; }

} // namespace hibana
