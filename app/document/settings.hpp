// What the editor remembers between runs.
#pragma once

#include "app/platform/locations.hpp"

#include <filesystem>
#include <vector>

namespace hibana {

// Lengths are in logical pixels; shares run from 0 to 1.
struct Settings {
    int window_width = 1500;
    int window_height = 900;
    float scale = 0;    // 0 follows the desktop
    int frame_rate = 0; // 0 chooses by the graphics driver

    float outline_width = 200;
    float inspector_width = 360;
    float timeline_height = 190;
    float noise_share = 0.36f;  // of the width between outline and inspector
    float plane_share = 0.6f;   // of the height that plane and waves have together
    float outline_share = 0.3f; // of the height, where a narrow window stacks outline and inspector
    bool show_plane = true;
    bool show_waves = true;
    bool show_scene = true;
    bool show_timeline = true;
    bool fold_unused = false; // a preview pane for which the preset has nothing
    bool snap = true;         // in the timeline
    bool show_grid = true;
    bool show_gizmos = true;
    bool system_dialogs = true;

    std::vector<std::filesystem::path> recent; // newest first

    void add_recent(const std::filesystem::path& file);
    void reset_layout();

    bool operator==(const Settings&) const = default;
};

// Whatever is missing or damaged keeps its default.
Settings read_settings(const std::filesystem::path& file);
void write_settings(const std::filesystem::path& file, const Settings& settings); // throws std::runtime_error

} // namespace hibana
