// Shipped presets to start from, as moving thumbnails by category.
#pragma once

#include "app/editor/dialogs/thumbnail.hpp"
#include "app/editor/state/workspace.hpp"

#include <list>

namespace hibana {

class Gallery {
public:
    enum class Kind : uint8_t { library, starting_points };

    explicit Gallery(Kind kind) : kind_(kind) {}

    void open(Workspace& workspace);

    // Returns the preset that was picked, if any. An empty path stands for an empty document.
    std::optional<std::filesystem::path> draw(SceneRenderer& renderer);
    bool is_open() const { return open_; }

private:
    struct Entry {
        Entry(std::filesystem::path source, EffectDesc effect, BuildOptions build, Worker& worker)
            : file(std::move(source)), thumbnail(std::move(effect), std::move(build), worker) {}

        bool matches(const std::string& search) const;

        std::filesystem::path file;
        Thumbnail thumbnail;
    };
    struct Category {
        std::string title;
        std::list<Entry> entries;
    };

    const char* id() const { return kind_ == Kind::library ? "gallery" : "new"; }
    void add_folder(const char* folder, const std::string& title, Workspace& workspace);
    std::vector<Entry*> matches_in(Category& category) const;
    void draw_search();
    void draw_categories();
    const Entry* draw_entries(SceneRenderer& renderer, bool pick_first);

    Kind kind_;
    std::list<Category> categories_;
    std::string search_;
    std::string chosen_;   // a category's title; empty for all
    size_t next_turn_ = 0; // the first thumbnail that the last frame had no time for
    bool open_ = false;
    bool lacks_pictures_ = false;
};

} // namespace hibana
