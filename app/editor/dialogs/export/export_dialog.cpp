#include "app/editor/dialogs/export/export_dialog.hpp"

#include "app/editor/dialogs/export/export_form.hpp"
#include "app/editor/dialogs/export/export_preview.hpp"
#include "app/editor/widgets/widgets.hpp"
#include "app/export/saved_export.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <utility>

namespace hibana {
namespace {

namespace fs = std::filesystem;

const ImVec2 full_size{820, 600};
constexpr float form_width = 300;

// Exports read image files afresh, on their own thread, and a missing one is an error as in a game.
BuildOptions export_options(const Workspace& workspace) {
    const BuildOptions& build = workspace.preview.build;
    return {.folder = build.folder, .convert_mesh = build.convert_mesh, .simd = build.simd};
}

} // namespace

class ExportDialog::Window {
public:
    void open(Workspace& workspace, const ExportScreen& screen);
    void draw(Workspace& workspace, const CameraDesc& view);

    bool is_open() const { return open_; }
    bool busy() const { return open_ && !exporting_.running() && preview_.busy(); }
    bool is_animating() const { return exporting_.running() || (open_ && preview_.is_playing()); }

private:
    struct Status {
        std::string text;
        std::string detail;
        ImU32 color = palette::muted;
    };

    fs::path suggested_file(const Workspace& workspace) const;
    void start(const BuildOptions& build, const fs::path& file);
    void follow_document(Workspace& workspace, const ExportScreen& screen);
    void save_settings(Workspace& workspace);
    void collect_outcome();
    void draw_title();
    void draw_progress();
    void draw_actions(Workspace& workspace);

    ThreadPool pool_;
    ExportRequest request_;
    ExportDesc saved_; // the document's, when last seen
    bool leaves_out_hidden_ = true;
    ExportPreviewPane preview_;
    BackgroundExport<ExportReport> exporting_;
    Status status_;
    uint64_t document_ = 0; // that the settings, the status and the last file belong to
    uint64_t exported_document_ = 0;
    fs::path last_file_;
    fs::path last_suggestion_; // while the suggestion stays the same, so does what is being exported
    bool open_ = false;
    bool wants_focus_ = false;
};

void ExportDialog::Window::open(Workspace& workspace, const ExportScreen& screen) {
    if (std::exchange(document_, workspace.documents_opened()) != workspace.documents_opened()) {
        status_ = {};
        last_suggestion_.clear();
        preview_.clear();
    }
    request_ = screen.first_request(workspace.draft);
    saved_ = workspace.draft.exports;
    open_ = wants_focus_ = true;
}

void ExportDialog::Window::follow_document(Workspace& workspace, const ExportScreen& screen) {
    const EffectDesc& desc = workspace.document.desc();
    if (document_ != workspace.documents_opened()) open(workspace, screen);
    if (std::exchange(saved_, desc.exports) != desc.exports) request_ = saved_request(desc); // undone, or reloaded
    request_.desc = desc;
    request_.source = workspace.document.file();
    if (request_.kind == ExportKind::effect && leaves_out_hidden_) screen.leave_out_hidden(request_.desc);
    keep_names_valid(request_);
}

void ExportDialog::Window::save_settings(Workspace& workspace) {
    workspace.draft.exports = saved_ = settings_to_save(request_);
}

fs::path ExportDialog::Window::suggested_file(const Workspace& workspace) const {
    const std::string stem = !workspace.document.file().empty() ? utf8_of(workspace.document.file().stem())
                             : workspace.draft.name.empty()     ? "untitled"
                                                                : workspace.draft.name;
    return (last_suggestion_.empty() ? workspace.document.file() : last_file_).parent_path() /
           request_.suggested_name(stem);
}

void ExportDialog::Window::start(const BuildOptions& build, const fs::path& file) {
    if (exporting_.running()) return;
    last_file_ = file;
    exported_document_ = document_;
    exporting_.start(pool_, build,
                     [request = request_, file](const ExportJob& job) { return run_export(request, file, job); });
}

void ExportDialog::Window::collect_outcome() {
    const auto outcome = exporting_.poll();
    if (!outcome) return;
    if (outcome->cancelled) {
        status_ = {"Cancelled. No file was changed."};
    } else if (!outcome->error.empty()) {
        status_ = {sentence(outcome->error), {}, palette::danger};
        open_ = true;
    } else if (exported_document_ == document_) {
        const ExportReport& report = outcome->result;
        status_ = {"Exported " + utf8_of(last_file_.filename()), utf8_of(last_file_), palette::text};
        if (!report.warnings.empty()) status_.text += ", with warnings", status_.color = palette::accent;
        for (const std::string& warning : report.warnings) status_.detail += "\n\n" + sentence(warning);
    }
}

void ExportDialog::Window::draw_title() {
    ImGui::AlignTextToFramePadding();
    bold_text("Export");
    draw_export_kinds(request_.kind);
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
    const bool escaped = ImGui::IsWindowFocused(ImGuiFocusedFlags_RootAndChildWindows) && !ImGui::IsAnyItemActive() &&
                         !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) &&
                         ImGui::IsKeyPressed(ImGuiKey_Escape, false);
    if (icon_button("export.close", icon::close, "Close (Esc). An export that is under way carries on.") || escaped)
        open_ = false;
    ImGui::Spacing();
}

void ExportDialog::Window::draw_progress() {
    constexpr float button_width = 90;
    const float width = ImGui::GetContentRegionAvail().x - button_width - ImGui::GetStyle().ItemSpacing.x;
    const Box bar = area("export.progress", {width, ImGui::GetFrameHeight()}).box;
    fill_box(bar, palette::control, 4);
    fill_box({bar.min, bar.at(exporting_.fraction(), 1)}, palette::selected, 4);
    draw_text_in(bar.inset(8, 0, 8, 0),
                 fmt::format("{:.0f}% of {}", exporting_.fraction() * 100, utf8_of(last_file_.filename())),
                 palette::text);
    ImGui::SameLine();
    if (button("export.cancel", "Cancel", button_width)) exporting_.cancel();
}

void ExportDialog::Window::draw_actions(Workspace& workspace) {
    constexpr float button_width = 104;
    const fs::path suggested = suggested_file(workspace);
    const bool can_repeat = !last_file_.empty() && suggested.filename() == last_suggestion_;
    const float buttons = (button_width + ImGui::GetStyle().ItemSpacing.x) * (can_repeat ? 2 : 1);
    const Box line = area("export.status", {ImGui::GetContentRegionAvail().x - buttons, ImGui::GetFrameHeight()}).box;
    draw_text_in(line, status_.text, status_.color);
    tooltip(status_.text, status_.detail);

    ImGui::BeginDisabled(preview_.refused());
    if (can_repeat) {
        ImGui::SameLine();
        if (button("export.again", "Export again", button_width)) start(export_options(workspace), last_file_);
        tooltip("Replace the last export, with the effect and the settings as they are now.", utf8_of(last_file_));
    }
    ImGui::SameLine();
    if (button("export.run", "Export…", button_width, true)) {
        save_settings(workspace);
        const auto chosen = [this, suggested, build = export_options(workspace)](const fs::path& file) {
            last_suggestion_ = suggested.filename();
            start(build, file);
        };
        workspace.messages.file_request = {
            "Export to", can_repeat ? last_file_ : suggested, {utf8_of(suggested.extension())}, true, chosen};
    }
    ImGui::EndDisabled();
}

void ExportDialog::Window::draw(Workspace& workspace, const CameraDesc& view) {
    collect_outcome();
    probe_value("export.outcome", exporting_.running() ? "working" : status_.text);
    if (!open_ || exporting_.running()) preview_.stop();
    if (!open_) return;
    const ExportScreen screen = ExportScreen::of(workspace, view);
    follow_document(workspace, screen);
    const ExportDesc before = settings_to_save(request_);
    if (!exporting_.running()) preview_.update(request_, suggested_file(workspace), export_options(workspace), pool_);

    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const ImVec2 size{std::min(full_size.x, display.x - 8), std::min(full_size.y, display.y - 8)};
    ImGui::SetNextWindowSize(size);
    ImGui::SetNextWindowPos(display * 0.5f, size.y < full_size.y ? ImGuiCond_Always : ImGuiCond_Appearing,
                            {0.5f, 0.5f});
    if (std::exchange(wants_focus_, false)) ImGui::SetNextWindowFocus();
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {14, 12});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, ImGui::GetStyle().PopupRounding);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, ImGui::GetStyleColorVec4(ImGuiCol_PopupBg));
    ImGui::PushStyleColor(ImGuiCol_ChildBg, 0u);
    ImGui::Begin("export", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(3);
    draw_title();

    const float above_footer = -ImGui::GetFrameHeightWithSpacing() - 4;
    ImGui::BeginChild("form", {form_width, above_footer});
    draw_export_form(request_, screen, leaves_out_hidden_);
    ImGui::EndChild();
    if (settings_to_save(request_) != before) save_settings(workspace);
    ImGui::SameLine(0, 14);
    ImGui::BeginChild("preview", {0, above_footer}, false, ImGuiWindowFlags_NoScrollbar);
    preview_.draw();
    ImGui::EndChild();

    ImGui::Spacing();
    if (exporting_.running()) draw_progress();
    else draw_actions(workspace);
    ImGui::End();
    ImGui::PopStyleColor(2);
}

ExportDialog::ExportDialog() = default;
ExportDialog::~ExportDialog() = default;

void ExportDialog::open(Workspace& workspace, const CameraDesc& view) {
    if (!window_) window_ = std::make_unique<Window>();
    window_->open(workspace, ExportScreen::of(workspace, view));
}

void ExportDialog::draw(Workspace& workspace, const CameraDesc& view) {
    if (window_) window_->draw(workspace, view);
}

bool ExportDialog::is_open() const { return window_ && window_->is_open(); }
bool ExportDialog::is_animating() const { return window_ && window_->is_animating(); }
bool ExportDialog::busy() const { return window_ && window_->busy(); }

} // namespace hibana
