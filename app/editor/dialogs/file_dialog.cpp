#include "app/editor/dialogs/file_dialog.hpp"

#include "app/editor/widgets/fonts.hpp"
#include "app/editor/widgets/widgets.hpp"
#include "app/platform/locations.hpp"
#include "app/platform/main_loop.hpp"
#include "core/platform/files.hpp"

#include <imgui_stdlib.h>

namespace hibana {

namespace fs = std::filesystem;

namespace {

fs::path with_extension(fs::path file, const FileRequest& request) {
    if (request.saving && !file.has_extension() && !request.extensions.empty()) file += request.extensions.front();
    return file;
}

} // namespace

void FileDialog::begin(Workspace& workspace) {
    request_ = std::exchange(workspace.messages.file_request, {});
    open_ = true;
    chosen_.clear();
    name_ = request_->saving ? utf8_of(request_->start.filename()) : "";
    enter(fs::absolute(request_->saving ? request_->start : request_->start / "").parent_path());
    if (workspace.settings.system_dialogs)
        system_ = std::make_unique<SystemFileDialog>(
            SystemFileDialog::Request{request_->title, request_->start, request_->extensions, request_->saving});
}

void FileDialog::enter(const fs::path& folder) {
    folder_ = (folder / "").lexically_normal().parent_path();
    entries_.clear();
    replacing_.clear();
    frames_until_focus_ = 2;
    std::error_code error;
    for (fs::directory_iterator it(folder_, error), end; !error && it != end; it.increment(error)) {
        std::error_code ignored;
        const Entry entry{!it->is_directory(ignored), utf8_of(it->path().filename())};
        const std::string extension = utf8_of(it->path().extension());
        const auto matches = [&](const std::string& wanted) {
            return wanted.size() == extension.size() && contains_ignoring_case(extension, wanted);
        };
        const auto& wanted = request_->extensions;
        if (!entry.name.starts_with('.') &&
            (!entry.is_file || wanted.empty() || std::any_of(wanted.begin(), wanted.end(), matches)))
            entries_.push_back(entry);
    }
    std::sort(entries_.begin(), entries_.end());
    problem_ = error ? "This folder cannot be read: " + error.message() : "";
}

void FileDialog::accept_name() {
    frames_until_focus_ = 2;
    if (name_.empty()) return;
    const fs::path typed =
        name_.starts_with("~/") ? home_folder() / path_from_utf8(name_.substr(2)) : folder_ / path_from_utf8(name_);
    const fs::path file = with_extension(typed, *request_);
    std::error_code ignored;
    if (fs::is_directory(typed, ignored)) {
        name_ = request_->saving ? utf8_of(request_->start.filename()) : "";
        enter(typed);
    } else if (!request_->saving && !fs::exists(file, ignored)) {
        problem_ = "There is no such file.";
    } else if (request_->saving && fs::exists(file, ignored) && replacing_ != file) {
        replacing_ = file;
        problem_ = utf8_of(file.filename()) + " already exists. Replace it?";
    } else {
        chosen_ = file;
    }
}

void FileDialog::draw_entries() {
    ImGui::PushStyleColor(ImGuiCol_ChildBg, palette::canvas);
    ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()});
    ImGui::PopStyleColor();
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    std::optional<Entry> opened;
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()), 22);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Entry& entry = entries_[i];
            const Area hit = area("entry." + entry.name, {ImGui::GetContentRegionAvail().x, 22});
            if (hit.hovered || entry.name == name_)
                fill_box(hit.box, entry.name == name_ ? palette::selected : palette::heading, 3);
            draw_text_in(hit.box.inset(6, 0, 0, 0), (entry.is_file ? icon::file : icon::folder).text(), palette::muted);
            draw_text_in(hit.box.inset(28, 0, 4, 0), entry.name, palette::text);
            if (hit.pressed && entry.is_file) name_ = entry.name;
            if (hit.hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) opened = entry;
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    if (opened && opened->is_file) accept_name();
    else if (opened) enter(folder_ / path_from_utf8(opened->name));
}

void FileDialog::draw_browser() {
    if (icon_button("file.up", icon::up, "The folder above")) enter(folder_.parent_path());
    ImGui::SameLine(0, 3);
    if (icon_button("file.home", icon::home, "Home")) enter(home_folder());
    ImGui::SameLine();
    if (std::string typed = utf8_of(folder_); text_field("file.folder", typed, ImGui::GetContentRegionAvail().x))
        enter(folder_ / path_from_utf8(typed));
    draw_entries();

    if (frames_until_focus_ > 0 && --frames_until_focus_ == 0) ImGui::SetKeyboardFocusHere();
    need_glyphs(name_);
    ImGui::SetNextItemWidth(-1);
    bool accepted = ImGui::InputTextWithHint("##name", "File name or path", &name_,
                                             ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    probe_item("file.name");
    if (ImGui::IsItemEdited() && !accepted) {
        replacing_.clear();
        problem_.clear();
    }
    constexpr float button_width = 84;
    const Area line =
        area("file.problem", {ImGui::GetContentRegionAvail().x - 2 * (button_width + 6), ImGui::GetFrameHeight()});
    draw_text_in(line.box, problem_, palette::danger);
    ImGui::SameLine(0, 6);
    accepted |= button("file.accept",
                       !replacing_.empty() ? "Replace"
                       : request_->saving  ? "Save"
                                           : "Open",
                       button_width, true);
    ImGui::SameLine(0, 6);
    if (button("file.cancel", "Cancel", button_width)) open_ = false;
    if (accepted) accept_name();
}

void FileDialog::draw_system_state() {
    wrapped_text(runs_in_browser ? "Choose the file in the browser's dialog."
                                 : "Choose the file in the desktop's dialog.",
                 palette::muted);
    if (system_->poll() == SystemFileDialog::State::cancelled) open_ = false;
    if (system_->poll() != SystemFileDialog::State::chosen) return;
    const fs::path file = with_extension(system_->chosen(), *request_);
    if (file == system_->chosen()) {
        chosen_ = file;
    } else { // the desktop has not asked about replacing a file of this name
        enter(file.parent_path());
        name_ = utf8_of(file.filename());
        accept_name();
    }
    system_.reset();
}

bool FileDialog::draw(Workspace& workspace) {
    if (!request_ && workspace.messages.file_request) begin(workspace);
    if (!request_) return false;
    if (system_ && system_->poll() == SystemFileDialog::State::unavailable) system_.reset();
    if (!begin_dialog("file", request_->title, system_ ? ImVec2(340, 0) : ImVec2(640, 480), open_)) return true;
    if (system_) draw_system_state();
    else draw_browser();
    open_ &= chosen_.empty();
    end_dialog(open_);
    if (open_) return true;

    system_.reset();
    const FileRequest request = *std::exchange(request_, {});
    if (!chosen_.empty()) request.chosen(chosen_);
    return true;
}

} // namespace hibana
