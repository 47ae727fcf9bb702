#include "app/editor/shell/main_view.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/state/part_actions.hpp"
#include "app/platform/main_loop.hpp"
#include "core/platform/files.hpp"

namespace hibana {
namespace {

EditorCommand asking(EditorCommand command) {
    command.asks = true;
    return command;
}

EditorCommand on_desktop(EditorCommand command) { return runs_in_browser ? EditorCommand{} : std::move(command); }

EditorCommand toggle(std::string_view menu, std::string_view key, bool& on) {
    return {menu, key, [&on] { on = !on; }, {}, &on};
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

std::vector<EditorCommand> MainView::list_commands() {
    Workspace& work = workspace_;
    Settings& settings = work.settings;
    const auto on_selection = [&work](auto act, auto... arguments) {
        return [&work, act, arguments...] { act(work, arguments...); };
    };
    const auto in_history = [&work](void (Document::*move)()) {
        return [&work, move] {
            (work.document.*move)();
            work.draft = work.document.desc();
            work.selection.keys.clear();
        };
    };
    const auto use_tool = [this](GizmoTool chosen) { return [this, chosen] { scene_.use_tool(workspace_, chosen); }; };
    const auto has_part = [&work] { return work.selection.primary().kind != PartKind::effect; };
    return {
        asking({"File", "new", [this] { starting_points_.open(workspace_); }}),
        asking({"File", "gallery", [this] { gallery_.open(workspace_); }}),
        asking({"File", "open", [this] { files_.choose_and_open(); }}),
        {.menu = "File",
         .key = "open_recent",
         .enabled = [&settings] { return !settings.recent.empty(); },
         .submenu = [this] { draw_recent_files(workspace_.settings, files_); }},
        asking({"File", "place_a_preset", on_selection(place_preset)}),
        {"File"},
        {"File", "save", [this] { files_.save(); }},
        asking({"File", "save_as", [this] { files_.save_as(); }}),
        {"File", "revert", [this] { files_.revert(); }, [&work] { return work.document.modified(); }},
        asking({"File", "export", [this] { export_.open(workspace_, scene_.camera(workspace_)); }}),
        on_desktop({"File"}),
        on_desktop({"File", "quit", [this] { ask_to_quit(); }}),

        {"Edit", "undo", in_history(&Document::undo), [&work] { return work.document.can_undo(); }},
        {"Edit", "redo", in_history(&Document::redo), [&work] { return work.document.can_redo(); }},
        {"Edit"},
        {"Edit", "copy", on_selection(copy_selection)},
        {"Edit", "paste", on_selection(paste_clipboard)},
        {"Edit", "duplicate", on_selection(duplicate_selection), has_part},
        {"Edit", "group", on_selection(group_selection), [&work] { return work.selected_emitter() != nullptr; }},
        {"Edit", "select_all", on_selection(select_all_emitters)},
        {"Edit", "rename", [this] { outline_.start_renaming(workspace_); }},
        {"Edit", "move_up", on_selection(move_selection, -1), has_part},
        {"Edit", "move_down", on_selection(move_selection, 1), has_part},
        {"Edit", "delete", on_selection(delete_selection), has_part},
        {"Edit"},
        {"Edit", "find_a_parameter", [this] { inspector_.focus_search(); }},
        asking({"Edit", "variations", [this] { variations_.open(workspace_); }}),

        toggle("View", "noise_plane", settings.show_plane),
        toggle("View", "waves", settings.show_waves),
        toggle("View", "scene", settings.show_scene),
        toggle("View", "timeline", settings.show_timeline),
        toggle("View", "fold_unused_panes", settings.fold_unused),
        toggle("View", "curves", timeline_.show_curves),
        {"View", "reset_layout", [&settings] { settings.reset_layout(); }},
        {"View"},
        {"View", "frame_all", [this] { scene_.frame_all(); }},
        toggle("View", "handles", settings.show_gizmos),
        toggle("View", "compare_with_saved", scene_.comparing),
        {"View"},
        choice<float>("interface_scale", settings.scale, {0, 1, 1.25f, 1.5f, 2, 3}, 100, "%"),
        choice<int>("frame_rate", settings.frame_rate, {0, 15, 30, 60, 120, 240}, 1, " a second"),
        on_desktop(toggle("View", "desktop_file_dialogs", settings.system_dialogs)),

        toggle("Play", "play", work.preview.player.playing),
        {"Play", "restart", [&work] { work.preview.player.seek(0); }},
        {"Play", "one_frame_back", [&work] { step_frames(work.preview.player, -1); }},
        {"Play", "one_frame_on", [&work] { step_frames(work.preview.player, 1); }},
        toggle("Play", "loop", work.preview.player.looping),

        asking({"Help", "shortcuts", [this] { show_help_ = true; }}),
        {"", "move", use_tool(GizmoTool::move)},
        {"", "turn", use_tool(GizmoTool::turn)},
        {"", "scale", use_tool(GizmoTool::scale)},
        {"", "select_above", on_selection(select_neighbour, -1)},
        {"", "select_below", on_selection(select_neighbour, 1)},
    };
}

} // namespace hibana
