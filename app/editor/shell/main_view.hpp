// All that the window shows: menus, panes, dialogs and the status line.
#pragma once

#include "app/editor/dialogs/export/export_dialog.hpp"
#include "app/editor/dialogs/file_dialog.hpp"
#include "app/editor/dialogs/gallery.hpp"
#include "app/editor/dialogs/variations_dialog.hpp"
#include "app/editor/inspector/inspector.hpp"
#include "app/editor/panes/noise/plane_pane.hpp"
#include "app/editor/panes/noise/waves_pane.hpp"
#include "app/editor/panes/outline/outline.hpp"
#include "app/editor/panes/scene/scene_pane.hpp"
#include "app/editor/panes/timeline/timeline.hpp"
#include "app/editor/shell/commands.hpp"
#include "app/editor/shell/file_actions.hpp"
#include "app/editor/shell/status.hpp"

namespace hibana {

class MainView {
public:
    MainView(Workspace& workspace, FileActions& files, hibana_gl_loader loader);

    // `seconds` is how far to play on; `frame_milliseconds` is what recent frames took to make.
    void draw(const std::vector<KeyPress>& keys, double seconds, double frame_milliseconds);

    bool is_playing() const; // and in view
    bool is_catching_up() const;
    bool is_animating() const; // moving by itself, though not playing
    bool poll();               // a few times a second; true when a frame is due

    void ask_to_quit();
    bool has_quit() const { return has_quit_; }

private:
    std::vector<EditorCommand> list_commands(); // command_list.cpp
    void draw_panes(const Box& room, double seconds);
    void draw_dialogs();
    bool shows_presets() const { return gallery_.is_open() || starting_points_.is_open(); }

    Workspace& workspace_;
    FileActions& files_;
    SceneRenderer renderer_;
    Outline outline_;
    Inspector inspector_;
    SliceProfile slice_profile_;
    PlanePane plane_;
    WavesPane waves_;
    ScenePane scene_;
    Timeline timeline_;
    FileDialog file_dialog_;
    Gallery gallery_{Gallery::Kind::library};
    Gallery starting_points_{Gallery::Kind::starting_points};
    VariationsDialog variations_;
    ExportDialog export_;
    StatusLine status_line_;
    Commands commands_;
    bool show_help_ = false;
    bool has_quit_ = false;
};

} // namespace hibana
