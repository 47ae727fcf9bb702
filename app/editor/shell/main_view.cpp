#include "app/editor/shell/main_view.hpp"

#include "app/editor/shell/layout.hpp"
#include "app/editor/shell/status.hpp"

namespace hibana {
namespace {

constexpr int simulation_milliseconds = 10;
constexpr float margin = 4;

} // namespace

MainView::MainView(Workspace& workspace, FileActions& files, hibana_gl_loader loader)
    : workspace_(workspace), files_(files), renderer_(loader), plane_(workspace.preview.build, slice_profile_),
      waves_(slice_profile_), scene_(renderer_, workspace.preview.side_worker), commands_(list_commands()) {}

bool MainView::is_playing() const {
    return workspace_.preview.player.playing && !shows_presets() && !variations_.is_open() && !export_.is_open();
}

bool MainView::is_animating() const { return export_.is_animating() || shows_presets(); }

bool MainView::is_catching_up() const {
    return !workspace_.preview.player.settled() || plane_.busy() || scene_.busy() || inspector_.busy() ||
           variations_.busy() || export_.busy() || commands_.busy();
}

bool MainView::poll() {
    Notice& notice = workspace_.messages.notice;
    const bool expired = !notice.text.empty() && std::chrono::steady_clock::now() > notice.until;
    if (expired) notice = {};
    return files_.poll() || file_dialog_.poll() || expired;
}

void MainView::ask_to_quit() {
    if (workspace_.messages.prompts.empty() || !workspace_.document.modified())
        files_.confirm_discard([this] { has_quit_ = true; });
}

void MainView::draw_panes(const Box& room, double seconds) {
    Settings& settings = workspace_.settings;
    settings.show_timeline |= workspace_.curve_request.has_value();
    const PaneLayout layout = lay_out(room, settings, workspace_.draft);
    const auto pane = [&](const char* name, const std::optional<Box>& box, auto& content, bool* shown = nullptr) {
        if (!box) return;
        begin_pane(name, *box);
        if (shown) fold_button(name, *shown);
        content.draw(workspace_);
        ImGui::End();
        workspace_.commit();
    };

    // The inspector comes first, to take in what was being typed before a click selects something else. Editing
    // comes before playing, so that the previews show an edit in the same frame.
    pane("inspector", layout.inspector, inspector_);
    pane("outline", layout.outline, outline_);
    if (is_playing()) workspace_.preview.player.advance(seconds);
    pane("timeline", layout.timeline, timeline_);
    workspace_.preview.update(workspace_.document);
    workspace_.preview.player.work(milliseconds_from_now(simulation_milliseconds));
    slice_profile_.values.clear();
    pane("scene", layout.scene, scene_, &settings.show_scene);
    pane("plane", layout.plane, plane_, &settings.show_plane);
    pane("waves", layout.waves, waves_, &settings.show_waves);
}

void MainView::draw_dialogs() {
    export_.draw(workspace_, scene_.camera(workspace_));
    // The modal ones come one at a time, the most urgent first.
    if (draw_prompt(workspace_) || file_dialog_.draw(workspace_)) return;
    if (shows_presets()) {
        const auto picked = (gallery_.is_open() ? gallery_ : starting_points_).draw(renderer_);
        if (picked && picked->empty()) files_.new_document();
        else if (picked) files_.open_copy(*picked);
    } else if (variations_.is_open()) {
        variations_.draw(workspace_, renderer_);
    } else {
        commands_.draw_help_sheet(show_help_);
    }
}

void MainView::draw(const std::vector<KeyPress>& keys, double seconds, double frame_milliseconds) {
    workspace_.commit();
    commands_.run_shortcuts(keys);
    workspace_.commit();

    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float bar = ImGui::GetFrameHeight() + 4;
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {7, ImGui::GetStyle().FramePadding.y + 2});
    begin_pane("menus", {{0, 0}, {size.x, bar}}, {10, 0}, ImGuiWindowFlags_MenuBar);
    const bool has_bar = ImGui::BeginMenuBar();
    ImGui::PopStyleVar();
    if (has_bar) {
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {8, 4});
        commands_.draw_menus();
        ImGui::PopStyleVar();
        draw_document_title(workspace_.document);
        ImGui::EndMenuBar();
    }
    ImGui::End();
    workspace_.commit();

    const Box room = Box{{0, 0}, size}.inset(margin, bar, margin, bar - 2);
    draw_panes(room.inset(0, draw_problems(workspace_, room), 0, 0), seconds);
    if (const std::string error = take_typing_error(); !error.empty()) workspace_.messages.warn(error);
    status_line_.draw(workspace_, scene_.busy(), {room.at(0, 1), {room.max.x, size.y}}, frame_milliseconds);
    draw_dialogs();
    workspace_.commit();
    if (!ImGui::IsAnyMouseDown() && !ImGui::IsAnyItemActive()) workspace_.document.end_gesture();
}

} // namespace hibana
