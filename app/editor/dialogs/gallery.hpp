// The shipped presets, as thumbnails.
#pragma once

#include "app/editor/dialogs/thumbnail.hpp"
#include "app/editor/state/workspace.hpp"

#include <list>

namespace hibana {

class Gallery {
public:
    void open(Workspace& workspace);

    // Returns the preset that was picked, if any.
    std::optional<std::filesystem::path> draw(SceneRenderer& renderer);
    bool is_open() const { return open_; }
    bool busy() const { return open_ && busy_; }

private:
    struct Entry {
        Entry(std::filesystem::path source, EffectDesc effect, BuildOptions build, Worker& worker)
            : file(std::move(source)), thumbnail(std::move(effect), std::move(build), worker) {}

        std::filesystem::path file;
        Thumbnail thumbnail;
    };
    struct Section {
        std::string title;
        std::list<Entry> entries;
    };

    std::list<Section> sections_;
    bool open_ = false;
    bool busy_ = false;
};

} // namespace hibana
