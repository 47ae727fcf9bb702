// Keeps a player up to date with the document and with the files that the document names.
#pragma once

#include "app/document/document.hpp"
#include "app/document/texture_files.hpp"
#include "app/preview/player.hpp"

namespace hibana {

class LivePreview {
public:
    explicit LivePreview(BuildOptions options) : build(std::move(options)) {}

    BuildOptions build;
    Player player;
    Problems problems; // of the last build

    void open(const Document& document);

    // Gives the player the document's present effect, if that or a texture file has changed.
    void update(const Document& document);

    bool check_textures(); // true when a file has changed
    uint64_t texture_revision() const { return texture_revision_; }

private:
    std::optional<uint64_t> built_revision_;
    TextureFiles texture_files_;
    uint64_t texture_revision_ = 0;
};

} // namespace hibana
