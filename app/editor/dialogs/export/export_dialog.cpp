#include "app/editor/dialogs/export/export_dialog.hpp"

#include "app/editor/dialogs/export/export_form.hpp"
#include "app/editor/dialogs/export/export_preview.hpp"
#include "app/editor/widgets/widgets.hpp"
#include "app/export/bake/bake_loop.hpp"
#include "core/platform/files.hpp"

#include <fmt/core.h>

#include <utility>

namespace hibana {
namespace {

namespace fs = std::filesystem;

const ImVec2 full_size{820, 600};
constexpr float form_width = 300;

// Exports read image files afresh, on their own thread, and a missing one is an error as in a game.
BuildOptions export_options(const ExportContext& context) {
    return {.folder = context.build.folder, .simd = context.build.simd};
}

} // namespace

class ExportDialog::Window {
public:
    void open(const ExportContext& context);
    void draw(const ExportContext& context);

    bool is_open() const { return open_; }
    bool busy() const { return open_ && !exporting_.running() && preview_.busy(); }
    bool is_animating() const { return exporting_.running() || (open_ && preview_.is_playing()); }

private:
    struct Status {
        std::string text;
        std::string detail;
        ImU32 color = palette::muted;
    };

    fs::path suggested_file(const ExportContext& context) const;
    void start(const BuildOptions& build, const fs::path& file);
    void follow_document(const ExportContext& context);
    void collect_outcome();
    void draw_title();
    void draw_progress();
    void draw_actions(const ExportContext& context);

    ThreadPool pool_;
    ExportRequest request_;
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

void ExportDialog::Window::follow_document(const ExportContext& context) {
    if (std::exchange(document_, context.document) == context.document) return;
    request_ = {};
    request_.bake.loop = std::any_of(context.desc.emitters.begin(), context.desc.emitters.end(), never_ends);
    preview_.clear();
    status_ = {};
    last_suggestion_.clear();
}

void ExportDialog::Window::open(const ExportContext& context) {
    const EffectDesc& desc = context.desc;
    follow_document(context);
    if (!context.field.empty()) request_.noise.field = context.field;
    if (!context.wave.empty()) request_.wave = context.wave;
    if (request_.kind == ExportKind::effect && desc.emitters.empty())
        request_.kind = desc.fields.empty() && !desc.waves.empty() ? ExportKind::wave : ExportKind::noise;
    if (request_.kind == ExportKind::noise && desc.fields.empty()) request_.kind = ExportKind::effect;
    open_ = wants_focus_ = true;
}

fs::path ExportDialog::Window::suggested_file(const ExportContext& context) const {
    const std::string stem = !context.file.empty()       ? utf8_of(context.file.stem())
                             : context.desc.name.empty() ? "untitled"
                                                         : context.desc.name;
    return (last_suggestion_.empty() ? context.file : last_file_).parent_path() / request_.suggested_name(stem);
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

void ExportDialog::Window::draw_actions(const ExportContext& context) {
    constexpr float button_width = 104;
    const fs::path suggested = suggested_file(context);
    const bool can_repeat = !last_file_.empty() && suggested.filename() == last_suggestion_;
    const float buttons = (button_width + ImGui::GetStyle().ItemSpacing.x) * (can_repeat ? 2 : 1);
    const Box line = area("export.status", {ImGui::GetContentRegionAvail().x - buttons, ImGui::GetFrameHeight()}).box;
    draw_text_in(line, status_.text, status_.color);
    tooltip(status_.text, status_.detail);

    ImGui::BeginDisabled(preview_.refused());
    if (can_repeat) {
        ImGui::SameLine();
        if (button("export.again", "Export again", button_width)) start(export_options(context), last_file_);
        tooltip("Replace the last export, with the effect and the settings as they are now.", utf8_of(last_file_));
    }
    ImGui::SameLine();
    if (button("export.run", "Export…", button_width, true))
        context.choose_file(can_repeat ? last_file_ : suggested,
                            [this, suggested, build = export_options(context)](const fs::path& file) {
                                last_suggestion_ = suggested.filename();
                                start(build, file);
                            });
    ImGui::EndDisabled();
}

void ExportDialog::Window::draw(const ExportContext& context) {
    follow_document(context);
    collect_outcome();
    probe_value("export.outcome", exporting_.running() ? "working" : status_.text);
    if (!open_ || exporting_.running()) preview_.stop();
    if (!open_) return;
    if (request_.desc != context.desc) request_.desc = context.desc;
    request_.source = context.file;
    request_.source = context.file;
    keep_names_valid(request_);
    if (!exporting_.running()) preview_.update(request_, suggested_file(context), export_options(context), pool_);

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
    draw_export_form(request_);
    ImGui::EndChild();
    ImGui::SameLine(0, 14);
    ImGui::BeginChild("preview", {0, above_footer}, false, ImGuiWindowFlags_NoScrollbar);
    preview_.draw();
    ImGui::EndChild();

    ImGui::Spacing();
    if (exporting_.running()) draw_progress();
    else draw_actions(context);
    ImGui::End();
    ImGui::PopStyleColor(2);
}

ExportDialog::ExportDialog() = default;
ExportDialog::~ExportDialog() = default;

void ExportDialog::open(const ExportContext& context) {
    if (!window_) window_ = std::make_unique<Window>();
    window_->open(context);
}

void ExportDialog::draw(const ExportContext& context) {
    if (window_) window_->draw(context);
}

bool ExportDialog::is_open() const { return window_ && window_->is_open(); }
bool ExportDialog::is_animating() const { return window_ && window_->is_animating(); }
bool ExportDialog::busy() const { return window_ && window_->busy(); }

} // namespace hibana
