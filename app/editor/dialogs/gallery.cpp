#include "app/editor/dialogs/gallery.hpp"

#include "app/platform/locations.hpp"
#include "core/platform/files.hpp"

namespace hibana {

namespace fs = std::filesystem;

void Gallery::open(Workspace& workspace) {
    open_ = true;
    if (!sections_.empty() || shipped_presets_folder().empty()) return;
    for (const auto& section :
         {std::pair{"effects", "Effects"}, {"noise", "Noise"}, {"learn", "How point sprites work"}}) {
        BuildOptions build = workspace.preview.build;
        build.folder = shipped_presets_folder() / section.first;
        std::set<fs::path> files;
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(build.folder, ignored))
            if (entry.path().extension() == ".json") files.insert(entry);
        std::list<Entry> entries;
        for (const fs::path& file : files)
            if (Preset preset = read_preset_file(file); preset.ok())
                entries.emplace_back(file, std::move(preset.desc), build, workspace.preview.side_worker);
        if (!entries.empty()) sections_.push_back({section.second, std::move(entries)});
    }
}

std::optional<fs::path> Gallery::draw(SceneRenderer& renderer) {
    if (!begin_dialog("gallery", "Gallery: pick a preset to start from", {1040, 760}, open_)) return {};
    if (sections_.empty()) wrapped_text("The shipped presets were not found beside this program.", palette::muted);
    ImGui::BeginChild("sections", {0, 0}, 0, ImGuiWindowFlags_AlwaysVerticalScrollbar);
    constexpr float gap = 8;
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns = std::max(1, static_cast<int>(room / 160));
    const float width = std::floor(room / static_cast<float>(columns) - gap);
    const Deadline deadline = milliseconds_from_now(30);
    std::optional<fs::path> picked;
    busy_ = false;
    for (Section& section : sections_) {
        text(section.title, palette::muted);
        int count = 0;
        for (Entry& entry : section.entries) {
            if (count++ % columns != 0) ImGui::SameLine(0, gap);
            const EffectDesc& effect = entry.thumbnail.effect();
            const std::string stem = utf8_of(entry.file.stem());
            Area hit = area("gallery." + stem, {width, std::floor(width * 0.75f) + 26});
            tooltip(effect.description);
            draw_text_in(hit.box.inset(2, hit.box.height() - 26, 2, 4), effect.name.empty() ? stem : effect.name,
                         palette::text);
            hit.box.max.y -= 26;
            busy_ |= entry.thumbnail.draw(renderer, hit, deadline);
            if (hit.clicked) picked = entry.file;
        }
    }
    ImGui::EndChild();
    if (picked) open_ = false;
    end_dialog(open_);
    return picked;
}

} // namespace hibana
