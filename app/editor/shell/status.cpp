#include "app/editor/shell/status.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/shell/layout.hpp"
#include "app/editor/widgets/widgets.hpp"
#include "core/platform/files.hpp"

namespace hibana {

std::string document_title(const Document& document) {
    const std::string& name = document.desc().name;
    const std::string untitled = name.empty() ? "Untitled" : name + " (untitled)";
    return (document.modified() ? "• " : "") +
           (document.file().empty() ? untitled : utf8_of(document.file().filename()));
}

void draw_document_title(const Document& document) {
    const Box rest{{ImGui::GetCursorScreenPos().x + 12, 0}, ImGui::GetWindowSize() - ImVec2(12, 0)};
    draw_text_in(rest, document_title(document), document.modified() ? palette::accent : palette::muted, 1);
}

float draw_problems(const Workspace& workspace, const Box& room) {
    const Problems& on_disk = workspace.document.disk_problems();
    const Problems problems = on_disk.empty() ? workspace.preview.problems() : on_disk;
    if (problems.empty()) return 0;
    const std::string file = on_disk.empty() ? "" : utf8_of(workspace.document.file().filename());
    std::string words = std::string(icon::warning.text()) + "  " + problems.front().describe(file);
    if (problems.size() > 1) words += "  (and " + std::to_string(problems.size() - 1) + " more)";
    if (!on_disk.empty()) words += "\nThis is the last version that could be read.";

    const float height =
        std::min(ImGui::CalcTextSize(words.c_str(), nullptr, false, room.width() - 16).y + 10, room.height() / 4);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, IM_COL32(78, 32, 30, 255));
    begin_pane("problems", {room.min, room.at(1, 0) + ImVec2(0, height)}, {8, 5});
    ImGui::PopStyleColor();
    wrapped_text(words);
    if (problems.size() > 1 && wants_tooltip()) tooltip(describe(problems, file));
    probe_value("problem", words);
    ImGui::End();
    return std::round(height) + 5;
}

float StatusLine::draw_activity(const Player& player, bool drawing, const Box& room) {
    constexpr double patience_seconds = 0.25; // shorter waits would only make the bar flicker
    constexpr float width = 190;
    const Player::Activity activity = player.activity();
    const bool stuck = std::exchange(revision_, player.revision()) == player.revision() && drawing;
    if (activity.name.empty() && !stuck) idle_at_ = ImGui::GetTime();
    if (ImGui::GetTime() - idle_at_ < patience_seconds) return 0;

    const Box bar = room.inset(room.width() - width, 3, 0, 3);
    std::string label = "Drawing…";
    fill_box(bar, palette::control, 4);
    if (!activity.name.empty()) {
        label = std::string(activity.name) + "… " + std::to_string(static_cast<int>(activity.progress * 100)) + "%";
        fill_box({bar.min, bar.at(std::clamp(activity.progress, 0.02f, 1.0f), 1)}, palette::selected, 4);
    }
    draw_text_in(bar, label, palette::text, 0.5f);
    probe_value("activity", label);
    return width + 8;
}

void StatusLine::draw(const Workspace& workspace, bool drawing, const Box& box, double frame_milliseconds) {
    const uint32_t alive = workspace.preview.player.stats().alive;
    const double rounded = round_to_resolution(frame_milliseconds, frame_milliseconds < 10 ? 0.1 : 1);
    const std::string figures = std::to_string(alive) + (alive == 1 ? " particle" : " particles") + "   ·   " +
                                (workspace.preview.player.playing ? format_number(rounded) + " ms a frame" : "paused");
    const Notice& notice = workspace.messages.notice;
    begin_pane("status", box, {0, 0}, ImGuiWindowFlags_NoBackground);
    draw_text_in(box.inset(6, 0, 6, 0), figures, palette::muted, 1);
    const Box rest = box.inset(0, 0, text_width(figures) + 24, 0);
    const Area line = area("status", rest.size() - ImVec2(draw_activity(workspace.preview.player, drawing, rest), 0));
    tooltip(notice.text);
    if (notice.text.empty())
        draw_text_in(line.box.inset(6, 0, 0, 0), shortcut_text("shortcuts") + " shows the shortcuts", palette::faint);
    else draw_text_in(line.box.inset(6, 0, 0, 0), notice.text, notice.is_error ? palette::danger : palette::text);
    probe_value("notice", notice.text);
    ImGui::End();
}

bool draw_prompt(Workspace& workspace) {
    if (workspace.messages.prompts.empty()) return false;
    const Prompt& prompt = workspace.messages.prompts.front();
    bool open = true;
    if (!begin_dialog("prompt", prompt.title, {prompt.message.size() > 200 ? 620.0f : 460.0f, 0}, open)) return true;
    probe_value("prompt", prompt.title + " " + prompt.message);
    wrapped_text(prompt.message, palette::muted);
    ImGui::Dummy({1, 8});

    std::function<void()> act;
    for (const Prompt::Answer& answer : prompt.answers) {
        const bool first = &answer == &prompt.answers.front();
        if (!first) ImGui::SameLine();
        const bool by_key = first && !ImGui::IsWindowAppearing() && ImGui::IsKeyPressed(ImGuiKey_Enter, false);
        if (!button("answer." + answer.label, answer.label, std::max(88.0f, text_width(answer.label) + 24), first) &&
            !by_key)
            continue;
        act = answer.act;
        open = false;
    }
    end_dialog(open);
    if (!open) workspace.messages.prompts.pop_front();
    if (act) act();
    return true;
}

} // namespace hibana
