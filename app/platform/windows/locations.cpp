#include "app/platform/locations.hpp"

#include "app/platform/windows/win32.hpp"

#include <shlobj.h>

namespace hibana {
namespace {

std::filesystem::path known_folder(REFKNOWNFOLDERID id) {
    wchar_t* name = nullptr;
    const bool found = SUCCEEDED(SHGetKnownFolderPath(id, 0, nullptr, &name));
    std::filesystem::path folder = found ? name : std::filesystem::temp_directory_path();
    CoTaskMemFree(name);
    return folder;
}

} // namespace

std::filesystem::path program_file() {
    std::wstring name(32768, L'\0');
    name.resize(GetModuleFileNameW(nullptr, name.data(), DWORD(name.size())));
    return name;
}

std::filesystem::path home_folder() { return known_folder(FOLDERID_Profile); }
std::filesystem::path config_folder() { return known_folder(FOLDERID_RoamingAppData) / "Hibana"; }

} // namespace hibana
