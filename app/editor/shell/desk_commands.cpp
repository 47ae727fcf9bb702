#include "app/editor/shell/desk.hpp"

#include "app/document/numbers.hpp"
#include "core/platform/files.hpp"

#include <GLFW/glfw3.h>

namespace hibana {
namespace {

constexpr int ctrl = GLFW_MOD_CONTROL;
constexpr int shift = GLFW_MOD_SHIFT;

EditorCommand asking(EditorCommand command) {
    command.asks = true;
    return command;
}

EditorCommand toggle(std::string_view menu, std::string_view key, bool& on, std::vector<KeyPress> shortcuts = {}) {
    return {menu, key, std::move(shortcuts), [&on] { on = !on; }, {}, &on};
}

// 0 stands for automatic.
template <class Number>
EditorCommand choice(std::string_view key, Number& value, std::vector<Number> options, int factor, const char* unit) {
    return {.menu = "View", .key = key, .submenu = [&value, options = std::move(options), factor, unit] {
                for (const Number option : options) {
                    const std::string label = option == 0 ? "Automatic" : format_number(option * factor) + unit;
                    if (menu_item("choice." + label, label, {}, option == value)) value = option;
                }
            }};
}

void draw_recent_files(const Settings& settings, FileActions& files) {
    for (const std::filesystem::path& file : std::vector(settings.recent)) {
        if (menu_item("recent." + utf8_of(file), utf8_of(file.filename()), utf8_of(file.parent_path().filename())))
            files.open(file);
        tooltip(utf8_of(file));
    }
}

} // namespace

std::vector<EditorCommand> Desk::list_commands() {
    Workspace& work = workspace_;
    Settings& settings = work.settings;
    const auto on_selection = [&work](auto act, auto... arguments) {
        return [&work, act, arguments...] { act(work, arguments...); };
    };
    const auto in_history = [&work](void (Document::*move)()) {
        return [&work, move] {
            (work.document.*move)();
            work.draft = work.document.desc();
        };
    };
    const auto has_part = [&work] { return work.selection().kind != PartKind::effect; };
    return {
        {"File", "new", {{'N', ctrl}}, [this] { files_.start_afresh(); }},
        asking({"File", "gallery", {{'G', ctrl}}, [this] { gallery_.open(workspace_); }}),
        asking({"File", "open", {{'O', ctrl}}, [this] { files_.choose_and_open(); }}),
        {.menu = "File",
         .key = "open_recent",
         .enabled = [&settings] { return !settings.recent.empty(); },
         .submenu = [this] { draw_recent_files(workspace_.settings, files_); }},
        {"File"},
        {"File", "save", {{'S', ctrl}}, [this] { files_.save(); }},
        asking({"File", "save_as", {{'S', ctrl | shift}}, [this] { files_.save_as(); }}),
        {"File", "revert", {}, [this] { files_.revert(); }, [&work] { return work.document.modified(); }},
        asking({"File", "export", {{'E', ctrl}}, [this] { export_.open(export_context()); }}),
        {"File"},
        {"File", "quit", {{'Q', ctrl}}, [this] { ask_to_quit(); }},

        {"Edit", "undo", {{'Z', ctrl}}, in_history(&Document::undo), [&work] { return work.document.can_undo(); }},
        {"Edit",
         "redo",
         {{'Z', ctrl | shift}, {'Y', ctrl}},
         in_history(&Document::redo),
         [&work] { return work.document.can_redo(); }},
        {"Edit"},
        {"Edit", "copy", {{'C', ctrl}}, on_selection(copy_selection)},
        {"Edit", "paste", {{'V', ctrl}}, on_selection(paste_clipboard)},
        {"Edit", "duplicate", {{'D', ctrl}}, on_selection(duplicate_selection), has_part},
        {"Edit", "rename", {{GLFW_KEY_F2}}, [this] { outline_.start_renaming(workspace_); }},
        {"Edit", "move_up", {{GLFW_KEY_UP, ctrl}}, on_selection(move_selection, -1), has_part},
        {"Edit", "move_down", {{GLFW_KEY_DOWN, ctrl}}, on_selection(move_selection, 1), has_part},
        {"Edit", "delete", {{GLFW_KEY_DELETE}}, on_selection(delete_selection), has_part},
        {"Edit"},
        {"Edit", "find_a_parameter", {{'F', ctrl}}, [this] { inspector_.focus_search(); }},
        asking({"Edit", "variations", {{'R', ctrl}}, [this] { variations_.open(workspace_); }}),

        toggle("View", "noise_plane", settings.show_plane, {{'1', ctrl}}),
        toggle("View", "waves", settings.show_waves, {{'2', ctrl}}),
        toggle("View", "scene", settings.show_scene, {{'3', ctrl}}),
        toggle("View", "timeline", settings.show_timeline, {{'4', ctrl}}),
        {"View", "reset_layout", {}, [&settings] { settings.reset_layout(); }},
        {"View"},
        {"View", "frame_all", {{'F'}}, [this] { scene_.frame_all(workspace_); }},
        toggle("View", "handles", settings.show_gizmos, {{'G'}}),
        toggle("View", "compare_with_saved", scene_.comparing, {{'B'}}),
        {"View"},
        choice<float>("interface_scale", settings.scale, {0, 1, 1.25f, 1.5f, 2, 3}, 100, "%"),
        choice<int>("frame_rate", settings.frame_rate, {0, 15, 30, 60, 120, 240}, 1, " a second"),
        toggle("View", "desktop_file_dialogs", settings.system_dialogs),

        toggle("Play", "play", work.player.playing, {{GLFW_KEY_SPACE}}),
        {"Play", "restart", {{GLFW_KEY_HOME}}, [&work] { work.player.seek(0); }},
        {"Play", "one_frame_back", {{GLFW_KEY_LEFT}}, [&work] { step_frames(work.player, -1); }},
        {"Play", "one_frame_on", {{GLFW_KEY_RIGHT}}, [&work] { step_frames(work.player, 1); }},
        toggle("Play", "loop", work.player.looping, {{'L'}}),

        asking({"Help", "shortcuts", {{GLFW_KEY_F1}}, [this] { show_help_ = true; }}),
        {"", "select_above", {{GLFW_KEY_UP}}, on_selection(select_neighbour, -1)},
        {"", "select_below", {{GLFW_KEY_DOWN}}, on_selection(select_neighbour, 1)},
    };
}

} // namespace hibana
