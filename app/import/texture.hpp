// Finds an imported effect's texture, in the file or beside it.
#pragma once

#include "app/common/image.hpp"
#include "app/import/settings.hpp"

namespace hibana {

struct SourceTexture {
    Image image;
    std::string original; // a PNG or JPEG file's own bytes; clear it after changing the image
    bool was_embedded = false;

    std::string data_uri() const;
};

// Looks where the format's own runtime would. Finding nothing usable, it warns and returns nothing.
std::optional<SourceTexture> find_texture(SourceSettings& settings);

} // namespace hibana
