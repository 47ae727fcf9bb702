#include "app/editor/shell/editor.hpp"

#include "app/common/thread_pool.hpp"
#include "app/document/starters.hpp"
#include "app/editor/shell/main_view.hpp"
#include "app/editor/shell/status.hpp"
#include "app/editor/shell/window.hpp"
#include "app/platform/locations.hpp"
#include "app/platform/main_loop.hpp"
#include "core/platform/files.hpp"

#include <cstdio>
#include <cstdlib>

namespace hibana {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

constexpr int poll_milliseconds = 250;
constexpr int exit_patience_milliseconds = 500;
constexpr int settling_frames = 4;     // ImGui takes a few to size a popup or move the focus
constexpr int rest_milliseconds = 550; // and tooltips appear once the pointer has rested

std::filesystem::path settings_file() { return config_folder() / "editor.json"; }

// Draws frames only while something moves, and otherwise sleeps.
class Editor {
public:
    explicit Editor(const EditorOptions& options)
        : options_(options), pool_(options.threads),
          workspace_(read_settings(settings_file()), {.simd = options.simd, .host = pool_.host()}),
          written_settings_(workspace_.settings), window_(workspace_.settings), files_(workspace_),
          view_(std::make_unique<MainView>(workspace_, files_, Window::loader())) {
        workspace_.open(Document(new_effect()));
    }

    void start();
    bool step(); // false once it has ended
    void take_screenshot();

private:
    void open_first_document();
    bool frame_is_due();
    bool draw_frame(double play_seconds);
    void report_to_probe(bool idle);
    void save_settings();
    void finish();

    const EditorOptions options_;
    ThreadPool pool_;
    Workspace workspace_;
    Settings written_settings_;
    Window window_;
    FileActions files_;
    std::unique_ptr<MainView> view_;

    int pending_frames_ = settling_frames;
    Deadline last_frame_ = Clock::now();
    Deadline next_poll_;
    Deadline rest_frame_ = Deadline::max();
    double frame_milliseconds_ = 0;
    bool was_playing_ = false;
    std::string probed_preset_;
    std::pair<uint64_t, uint64_t> probed_version_;
};

void Editor::open_first_document() {
    if (!options_.preset.empty()) return files_.load(options_.preset, options_.overrides);
    const std::filesystem::path campfire = shipped_presets_folder() / "effects" / "campfire.json";
    if (FileStamp(campfire).exists) files_.load_copy(campfire, options_.overrides);
}

bool Editor::frame_is_due() {
    const bool moving =
        (view_->is_playing() || view_->is_animating() || view_->is_catching_up() || pending_frames_ > 0) &&
        !window_.is_minimized();
    const int rate = workspace_.settings.frame_rate > 0 ? workspace_.settings.frame_rate
                     : gl_draws_in_software()           ? 30
                                                        : 65;
    if (moving && window_.input().empty() && !wait_for_frame(last_frame_ + Seconds(1.0 / rate))) return false;

    const bool has_events =
        window_.wait(moving ? 0 : Seconds(std::min(next_poll_, rest_frame_) - Clock::now()).count());
    if (has_events) {
        pending_frames_ = settling_frames;
        rest_frame_ = milliseconds_from_now(rest_milliseconds);
    }
    if (Clock::now() >= rest_frame_) {
        pending_frames_ = std::max(pending_frames_, 2);
        rest_frame_ = Deadline::max();
    }
    if (Clock::now() >= next_poll_) {
        if (view_->poll()) pending_frames_ = settling_frames;
        if (!ImGui::IsAnyMouseDown()) save_settings();
        next_poll_ = milliseconds_from_now(poll_milliseconds);
    }
    return has_events || ((moving || pending_frames_ > 0) && !window_.is_minimized());
}

bool Editor::draw_frame(double play_seconds) {
    const Deadline start = Clock::now();
    const auto keys = window_.begin_frame(workspace_.settings.scale, Seconds(start - last_frame_).count());
    last_frame_ = start;
    pending_frames_ = std::max(pending_frames_ - 1, 0);
    for (const auto& file : window_.take_dropped_files()) files_.take_dropped(file);
    if (window_.take_close_request()) view_->ask_to_quit();

    view_->draw(keys, play_seconds, frame_milliseconds_);
    window_.set_title(document_title(workspace_.document) + " – Hibana");
    window_.remember_size(workspace_.settings);
    return window_.draw_frame(!options_.screenshot.empty());
}

void Editor::report_to_probe(bool idle) {
    Player& player = workspace_.preview.player;
    probe_value("frame", ImGui::GetFrameCount());
    probe_value("settled", pending_frames_ == 0 && window_.input().empty());
    probe_value("idle", idle);
    probe_value("presses", static_cast<double>(window_.input().presses()));
    probe_value("pointer_x", ImGui::GetMousePos().x * ImGui::GetIO().DisplayFramebufferScale.x);
    probe_value("pointer_y", ImGui::GetMousePos().y * ImGui::GetIO().DisplayFramebufferScale.y);
    probe_value("mouse_down", ImGui::IsAnyMouseDown());
    probe_value("typing", ImGui::GetIO().WantTextInput);
    probe_value("title", document_title(workspace_.document));
    probe_value("can_undo", workspace_.document.can_undo());
    probe_value("playing", player.playing);
    probe_value("time", player.time());
    probe_value("alive", player.stats().alive);
    if (const Instance* instance = player.instance()) probe_value("hash", std::to_string(instance->hash()));
    const std::pair version{workspace_.documents_opened(), workspace_.document.revision()};
    if (std::exchange(probed_version_, version) != version) probed_preset_ = write_preset(workspace_.document.desc());
    active_probe->end_frame(probed_preset_);
}

void Editor::save_settings() {
    if (std::exchange(written_settings_, workspace_.settings) == workspace_.settings) return;
    try {
        write_settings(settings_file(), workspace_.settings);
    } catch (const std::runtime_error& error) {
        workspace_.messages.warn(std::string("The layout cannot be remembered: ") + error.what());
    }
}

void Editor::start() {
    if (!files_.attempt("Cannot open " + utf8_of(options_.preset.filename()), [this] { open_first_document(); }))
        std::fprintf(stderr, "%s\n", workspace_.messages.prompts.back().message.c_str());
    files_.offer_recovery();
}

bool Editor::step() {
    if (!frame_is_due()) return true;
    const bool drawn = draw_frame(was_playing_ ? Seconds(Clock::now() - last_frame_).count() : 0);
    // A software driver draws during the swap; a real one waits there for the screen.
    if (drawn && gl_draws_in_software()) window_.show_frame();
    const double milliseconds = Seconds(Clock::now() - last_frame_).count() * 1000;
    if (was_playing_) frame_milliseconds_ = std::lerp(frame_milliseconds_, milliseconds, 0.15);
    if (drawn && !gl_draws_in_software()) window_.show_frame();
    was_playing_ = view_->is_playing();
    if (active_probe) report_to_probe(!was_playing_ && !view_->is_catching_up());
    if (!view_->has_quit()) return true;
    finish();
    return false;
}

void Editor::finish() {
    window_.hide(); // workers may take a moment to stop
    files_.drop_recovery_copy();
    save_settings();
    view_.reset(); // cancels an export, and removes its unfinished files

    // What the workers still hold is only for show, and is not worth waiting seconds for.
    if (!workspace_.preview.stop_workers(milliseconds_from_now(exit_patience_milliseconds))) std::_Exit(0);
}

void Editor::take_screenshot() {
    open_first_document();
    workspace_.preview.player.seek(workspace_.draft.preview.poster_time);
    for (int idle_frames = 0; idle_frames < settling_frames;) {
        const bool has_events = window_.wait(0);
        window_.show_frame();
        draw_frame(0);
        frame_milliseconds_ = Seconds(Clock::now() - last_frame_).count() * 1000;
        idle_frames = has_events || view_->is_catching_up() ? 0 : idle_frames + 1;
    }
    write_png(options_.screenshot, window_.read_frame());
}

} // namespace

int run_editor(const EditorOptions& options) {
    const auto editor = std::make_shared<Editor>(options);
    if (options.screenshot.empty()) {
        editor->start();
        run_main_loop([editor] { return editor->step(); });
    } else {
        editor->take_screenshot();
    }
    return 0;
}

} // namespace hibana
