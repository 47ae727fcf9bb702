#include "app/document/settings.hpp"

#include "app/common/output_file.hpp"
#include "core/platform/files.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace hibana {
namespace {

namespace fs = std::filesystem;

constexpr size_t max_recent = 10;

// Calls visit(key, member, lowest, highest).
template <class AnySettings, class Visit>
void for_each_setting(AnySettings& settings, const Visit& visit) {
    visit("window_width", settings.window_width, 320, 16384);
    visit("window_height", settings.window_height, 240, 16384);
    visit("scale", settings.scale, 0, 4);
    visit("frame_rate", settings.frame_rate, 0, 500);
    visit("outline_width", settings.outline_width, 0, 4000);
    visit("inspector_width", settings.inspector_width, 0, 4000);
    visit("timeline_height", settings.timeline_height, 0, 4000);
    visit("noise_share", settings.noise_share, 0, 1);
    visit("plane_share", settings.plane_share, 0, 1);
    visit("outline_share", settings.outline_share, 0, 1);
    visit("show_plane", settings.show_plane, 0, 1);
    visit("show_waves", settings.show_waves, 0, 1);
    visit("show_scene", settings.show_scene, 0, 1);
    visit("show_timeline", settings.show_timeline, 0, 1);
    visit("fold_unused", settings.fold_unused, 0, 1);
    visit("snap", settings.snap, 0, 1);
    visit("show_grid", settings.show_grid, 0, 1);
    visit("show_gizmos", settings.show_gizmos, 0, 1);
    visit("system_dialogs", settings.system_dialogs, 0, 1);
}

} // namespace

void Settings::add_recent(const fs::path& file) {
    const fs::path newest = fs::absolute(file).lexically_normal();
    std::erase(recent, newest);
    recent.insert(recent.begin(), newest);
    if (recent.size() > max_recent) recent.resize(max_recent);
}

void Settings::reset_layout() {
    *this = {.window_width = window_width,
             .window_height = window_height,
             .scale = scale,
             .frame_rate = frame_rate,
             .system_dialogs = system_dialogs,
             .recent = recent};
}

Settings read_settings(const fs::path& file) {
    Settings settings;
    const auto json = nlohmann::json::parse(read_file(file, 1 << 20).bytes, nullptr, false);
    if (!json.is_object()) return settings;
    for_each_setting(settings, [&]<class T>(const char* key, T& member, double lowest, double highest) {
        const auto found = json.find(key);
        if (found == json.end()) return;
        if (found->is_boolean()) member = static_cast<T>(found->template get<bool>());
        if (found->is_number()) member = static_cast<T>(std::clamp(found->template get<double>(), lowest, highest));
    });
    if (const auto recent = json.find("recent"); recent != json.end() && recent->is_array())
        for (const auto& path : *recent)
            if (path.is_string() && settings.recent.size() < max_recent)
                settings.recent.push_back(path_from_utf8(path.get<std::string>()));
    return settings;
}

void write_settings(const fs::path& file, const Settings& settings) {
    nlohmann::json json;
    for_each_setting(settings, [&](const char* key, auto member, double, double) { json[key] = member; });
    for (const fs::path& path : settings.recent) json["recent"].push_back(utf8_of(path));
    fs::create_directories(file.parent_path());
    write_file(file, json.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

} // namespace hibana
