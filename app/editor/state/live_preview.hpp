// Keeps a player up to date with the document and with the files that the document names.
#pragma once

#include "app/document/document.hpp"
#include "app/document/texture_files.hpp"
#include "app/preview/player.hpp"

namespace hibana {

class LivePreview {
    Worker loader_;
    Worker simulator_;

public:
    explicit LivePreview(BuildOptions options);

    BuildOptions build;
    Worker side_worker; // for thumbnails and other pictures that must not delay the player
    Player player{&loader_, &simulator_};

    Problems problems() const;

    void open(const Document& document);

    // Gives the player the document's present effect, if that or a texture file has changed.
    void update(const Document& document);

    // Abandons the player's work. False when a worker is still in a step that cannot be interrupted at the deadline.
    bool stop_workers(Deadline deadline);

    bool check_textures(); // a few times a second; true when there is something new to show
    uint64_t texture_revision() const { return texture_revision_; }

private:
    std::optional<uint64_t> built_revision_;
    std::shared_ptr<TextureFiles> texture_files_ = std::make_shared<TextureFiles>(); // the loader's, while it loads
    Problems texture_warnings_;
    bool was_loading_ = false;
    uint64_t texture_revision_ = 0;
};

} // namespace hibana
