#include "app/editor/dialogs/gallery.hpp"

#include "app/document/starters.hpp"
#include "app/platform/locations.hpp"
#include "core/platform/files.hpp"

#include <sstream>

namespace hibana {

namespace fs = std::filesystem;

bool Gallery::Entry::matches(const std::string& search) const {
    const EffectDesc& effect = thumbnail.effect();
    const std::string text = effect.name + ' ' + effect.category + ' ' + effect.description;
    std::istringstream words(search);
    for (std::string word; words >> word;)
        if (!contains_ignoring_case(text, word)) return false;
    return true;
}

// `title` is the category of those that name none.
void Gallery::add_folder(const char* folder, const std::string& title, Workspace& workspace) {
    if (shipped_presets_folder().empty()) return;
    BuildOptions build = workspace.preview.build;
    build.folder = shipped_presets_folder() / folder;
    std::set<fs::path> files;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(build.folder, ignored))
        if (entry.path().extension() == ".json") files.insert(entry);
    std::map<std::string, std::list<Entry>> found;
    for (const fs::path& file : files) {
        Preset preset = read_preset_file(file);
        if (!preset.ok()) continue;
        if (preset.desc.name.empty()) preset.desc.name = utf8_of(file.stem());
        if (preset.desc.category.empty()) preset.desc.category = title;
        std::list<Entry>& entries = found[preset.desc.category];
        entries.emplace_back(file, std::move(preset.desc), build, workspace.preview.side_worker);
    }
    for (auto& [name, entries] : found) {
        const auto known = std::ranges::find(categories_, name, &Category::title);
        Category& category = known != categories_.end() ? *known : categories_.emplace_back(Category{name, {}});
        category.entries.splice(category.entries.end(), entries);
    }
}

void Gallery::open(Workspace& workspace) {
    open_ = true;
    search_.clear();
    if (!categories_.empty()) return;
    if (kind_ == Kind::library) {
        add_folder("effects", "Effects", workspace);
        add_folder("noise", "Noise and textures", workspace);
        add_folder("learn", "How point sprites work", workspace);
        return;
    }
    EffectDesc empty = new_effect();
    empty.name = "Empty";
    empty.description = "Nothing yet: add emitters and fields yourself.";
    categories_.emplace_back().entries.emplace_back(fs::path(), std::move(empty), BuildOptions(),
                                                    workspace.preview.side_worker);
    add_folder("new", "", workspace);
}

std::vector<Gallery::Entry*> Gallery::matches_in(Category& category) const {
    std::vector<Entry*> found;
    for (Entry& entry : category.entries)
        if (entry.matches(search_)) found.push_back(&entry);
    return found;
}

void Gallery::draw_search() {
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x);
    const std::string hint = std::string(icon::search.text()) + "  Search. Enter opens the first";
    if (ImGui::InputTextWithHint("##search", hint.c_str(), &search_)) chosen_.clear();
    probe_item(std::string(id()) + ".search");
}

void Gallery::draw_categories() {
    ImGui::BeginChild("categories", {196, 0});
    const auto row = [&](const std::string& label, const std::string& title, size_t count) {
        const Area hit = area("category." + label, {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()});
        if (hit.clicked) chosen_ = title;
        if (chosen_ == title || hit.hovered) fill_box(hit.box, palette::control, 4);
        draw_text_in(hit.box.inset(8, 0, 26, 0), label,
                     chosen_ == title ? palette::accent
                     : count > 0      ? palette::text
                                      : palette::faint);
        draw_text_in(hit.box.inset(0, 0, 8, 0), std::to_string(count), palette::muted, 1);
    };
    size_t all = 0;
    for (Category& category : categories_) all += matches_in(category).size();
    row("All", "", all);
    for (Category& category : categories_) row(category.title, category.title, matches_in(category).size());
    ImGui::EndChild();
    ImGui::SameLine(0, 12);
}

const Gallery::Entry* Gallery::draw_entries(SceneRenderer& renderer, bool pick_first) {
    constexpr float gap = 8, caption_height = 26;
    const float room = ImGui::GetContentRegionAvail().x + gap;
    const int columns = std::max(1, static_cast<int>(room / 175));
    const float width = std::floor(room / static_cast<float>(columns) - gap);
    const Deadline deadline = milliseconds_from_now(25);
    const size_t first_turn = std::exchange(next_turn_, 0);
    const Entry* picked = nullptr;
    size_t turn = 0;
    const bool were_all_drawn = !std::exchange(lacks_pictures_, false);
    for (Category& category : categories_) {
        const std::vector<Entry*> entries = matches_in(category);
        if (entries.empty() || (!chosen_.empty() && chosen_ != category.title)) continue;
        if (!category.title.empty()) text(category.title, palette::muted);
        int count = 0;
        for (Entry* entry : entries) {
            if (count++ % columns != 0) ImGui::SameLine(0, gap);
            const EffectDesc& effect = entry->thumbnail.effect();
            const std::string stem = entry->file.empty() ? "empty" : utf8_of(entry->file.stem());
            Area hit = area(id() + ('.' + stem), {width, std::floor(width * 0.75f) + caption_height});
            tooltip(effect.description);
            draw_text_in(hit.box.inset(2, hit.box.height() - caption_height, 2, 4), effect.name, palette::text);
            hit.box.max.y -= caption_height;
            if (hit.clicked || (pick_first && turn == 0)) picked = entry;

            // Where a frame has no time to move them all, they take turns. First pictures come before any.
            if (next_turn_ == 0 && turn > first_turn && std::chrono::steady_clock::now() >= deadline) next_turn_ = turn;
            const bool waits = turn++ < first_turn || (!were_all_drawn && entry->thumbnail.has_picture());
            lacks_pictures_ |=
                entry->thumbnail.draw(renderer, hit, waits && !hit.hovered ? Deadline() : deadline, true);
            if (entry->file.empty()) draw_text_in(hit.box, icon::add.text(), palette::muted, 0.5f);
        }
    }
    if (turn == 0)
        wrapped_text(categories_.empty() ? "The shipped presets were not found beside this program."
                                         : "No preset here has those words in its name or description.",
                     palette::muted);
    return picked;
}

std::optional<fs::path> Gallery::draw(SceneRenderer& renderer) {
    const bool library = kind_ == Kind::library;
    if (!begin_dialog(id(), library ? "Gallery: pick a preset to open a copy" : "New: pick a starting point",
                      library ? ImVec2(1200, 760) : ImVec2(820, 620), open_))
        return {};
    const bool entered = ImGui::IsKeyPressed(ImGuiKey_Enter, false) && !ImGui::IsWindowAppearing();
    const std::pair view{search_, chosen_};
    draw_search();
    if (categories_.size() > 1) draw_categories();
    ImGui::BeginChild("entries", {0, 0}, 0, library ? ImGuiWindowFlags_AlwaysVerticalScrollbar : 0);
    if (view != std::pair{search_, chosen_}) ImGui::SetScrollY(0);
    const Entry* picked = draw_entries(renderer, entered);
    ImGui::EndChild();
    if (picked) open_ = false;
    end_dialog(open_);
    if (!open_)
        for (Category& category : categories_)
            for (Entry& entry : category.entries) entry.thumbnail.rest();
    return picked ? std::optional(picked->file) : std::nullopt;
}

} // namespace hibana
