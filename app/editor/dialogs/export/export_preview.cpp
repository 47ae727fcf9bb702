#include "app/editor/dialogs/export/export_preview.hpp"

#include "app/editor/widgets/widgets.hpp"
#include "app/export/bake/frame_pixels.hpp"
#include "core/noise/noise_colors.hpp"

#include <fmt/core.h>

namespace hibana {
namespace {

constexpr double settle_seconds = 0.15; // so that a drag does not start a preview in every frame

// Checks alternate between two greys; a plain backdrop has the same one twice.
Image backdrop_image(const Image& frame, uint8_t grey, uint8_t other_grey) {
    const uint32_t side = std::max(std::max(frame.width, frame.height) / 24, 1u);
    Image image(frame.width, frame.height);
    for (uint32_t y = 0; y < image.height; ++y) {
        for (uint32_t x = 0; x < image.width; ++x) {
            std::fill_n(image.pixel(x, y), 3, (x / side + y / side) % 2 ? other_grey : grey);
            image.pixel(x, y)[3] = 255;
        }
    }
    return image;
}

void draw_curve(const std::vector<float>& values, const Box& box) {
    constexpr size_t most_points = 2000;
    const float peak = std::max(peak_of(values), 1e-9f);
    std::vector<ImVec2> points;
    for (size_t i = 0; i < values.size(); i += 1 + values.size() / most_points)
        points.push_back(box.at(float(i) / float(values.size()), 0.5f - 0.3f * values[i] / peak));
    const ImVec2 axis[] = {box.at(0, 0.5f), box.at(1, 0.5f)};
    draw_polyline(axis, palette::faint, 1);
    draw_polyline(points, palette::accent, 2);
}

} // namespace

std::string sentence(std::string message) {
    while (message.ends_with('\n')) message.pop_back();
    const bool starts_with_word = message.find_first_not_of("abcdefghijklmnopqrstuvwxyz") == message.find(' ');
    if (!message.empty() && starts_with_word) message[0] = static_cast<char>(message[0] - 'a' + 'A');
    return message + ".";
}

void ExportPreviewPane::update(const ExportRequest& request, const std::filesystem::path& file,
                               const BuildOptions& build, ThreadPool& pool) {
    if (wanted_ != request) {
        if (wanted_ && wanted_->kind != request.kind) preview_ = {}, error_.clear();
        making_.cancel();
        wanted_ = request;
        changed_at_ = ImGui::GetTime();
        stale_ = true;
    }
    if (auto outcome = making_.poll(); outcome && !stale_) {
        preview_ = std::move(outcome->result);
        error_ = std::move(outcome->error);
        uploaded_.reset();
    }
    if (!stale_ || making_.running() || ImGui::GetTime() - changed_at_ < settle_seconds) return;
    stale_ = false;
    making_.start(pool, build, [request, file](const ExportJob& job) { return preview_export(request, file, job); });
}

void ExportPreviewPane::stop() {
    if (!stale_ && !making_.running()) return;
    making_.cancel();
    making_.poll();
    stale_ = true;
}

void ExportPreviewPane::draw_frame(const Box& room) {
    const size_t count = preview_.frames.size();
    const size_t index = static_cast<size_t>(ImGui::GetTime() * preview_.fps) % count;
    if (uploaded_ != std::pair(index, backdrop_)) {
        constexpr uint8_t greys[][2] = {{0, 0}, {128, 128}, {255, 255}, {44, 68}};
        const auto [grey, other_grey] = greys[static_cast<size_t>(backdrop_)];
        Image shown = backdrop_image(preview_.frames[index], grey, other_grey);
        lay_over(shown, preview_.frames[index], preview_.premultiplied);
        picture_.upload(shown);
        uploaded_ = {index, backdrop_};
    }
    picture_.draw_fitted(room.inset(6));
    probe_value("export.preview.frame", static_cast<double>(index));
    if (preview_.fps > 0) draw_backdrops(room);
}

void ExportPreviewPane::draw_backdrops(const Box& room) {
    constexpr float side = 18, gap = 4;
    constexpr const char* names[] = {"black", "grey", "white", "checks"};
    constexpr ImU32 colors[] = {IM_COL32_BLACK, IM_COL32(128, 128, 128, 255), IM_COL32_WHITE};
    for (int i = 0; i < 4; ++i) {
        ImGui::SetCursorScreenPos({room.max.x - side - 2 * gap, room.min.y + 2 * gap + float(i) * (side + gap)});
        const Area hit = area(std::string("export.backdrop.") + names[i], {side, side});
        tooltip(std::string("See it over ") + names[i] + ". This is not exported.");
        fill_box(hit.box, backdrop_ == Backdrop(i) ? palette::accent : palette::faint, 3);
        if (Backdrop(i) == Backdrop::checks) draw_checkerboard(hit.box.inset(2));
        else fill_box(hit.box.inset(2), colors[i]);
        if (hit.clicked) backdrop_ = Backdrop(i);
    }
}

void ExportPreviewPane::draw_source(float height) {
    ImGui::BeginChild("source", {0, height}, false,
                      ImGuiWindowFlags_HorizontalScrollbar | ImGuiWindowFlags_NoBackground);
    ImGui::Spacing();
    ImGui::Indent(8);
    text(preview_.text);
    ImGui::Unindent(8);
    ImGui::EndChild();
}

void ExportPreviewPane::draw_notes() const {
    ImGui::BeginChild("notes");
    if (!error_.empty()) wrapped_text(sentence(error_), palette::danger);
    else if (!preview_.report.summary.empty()) wrapped_text(sentence(preview_.report.summary), palette::muted);
    for (const std::string& warning : preview_.report.warnings) wrapped_text(sentence(warning), palette::accent);
    if (wanted_ && wanted_->kind == ExportKind::shader && !preview_.text.empty() && button("export.copy", "Copy"))
        ImGui::SetClipboardText(preview_.text.c_str());
    ImGui::EndChild();
}

void ExportPreviewPane::draw() {
    const ImVec2 corner = ImGui::GetCursorScreenPos(), space = ImGui::GetContentRegionAvail();
    const float notes_height = std::min(5 * ImGui::GetTextLineHeightWithSpacing(), space.y / 3);
    const Box room{corner, corner + ImVec2(space.x, std::floor(space.y - notes_height))};
    fill_box(room, palette::canvas, 4);
    probe_box("export.preview", room);

    if (!preview_.frames.empty()) draw_frame(room);
    if (!preview_.curve.empty()) draw_curve(preview_.curve, room.inset(12));
    if (!preview_.text.empty()) draw_source(room.height());
    const bool waiting = stale_ || making_.running();
    if (waiting)
        draw_badge(room.min + ImVec2(8, 8), {0, 0},
                   fmt::format("Preview {:.0f}%", stale_ ? 0 : making_.fraction() * 100));
    probe_value("export.preview.state", waiting ? "working" : error_.empty() ? "ready" : "refused");
    probe_value("export.preview.note", error_.empty() ? preview_.report.summary : error_);

    ImGui::SetCursorScreenPos({corner.x, room.max.y + 6});
    draw_notes();
}

} // namespace hibana
