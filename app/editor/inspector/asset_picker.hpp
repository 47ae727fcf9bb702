// Shows a texture or mesh parameter, and offers the built-in ones, the effect's fields and files.
#pragma once

#include "app/editor/inspector/asset_thumbnails.hpp"

namespace hibana {

class AssetPicker {
public:
    // `param` has the role of a texture or a mesh.
    void draw(Workspace& workspace, const Param& param, const Group& owner, const std::string& path, float width);

    // True while thumbnails are still being made.
    bool busy() const { return thumbnails_.busy(); }

private:
    AssetThumbnails thumbnails_;
};

} // namespace hibana
