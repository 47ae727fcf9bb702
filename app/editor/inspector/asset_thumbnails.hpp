// Small pictures of textures and meshes, made on a worker so that no frame waits for a large file.
#pragma once

#include "app/editor/state/workspace.hpp"
#include "app/editor/widgets/picture.hpp"

namespace hibana {

class AssetThumbnails {
public:
    // Shows the last picture that there was, until an up-to-date one is ready.
    void draw(Workspace& workspace, TextRole role, const std::string& reference, const Box& box);

    // True if one that was drawn in this frame is still being made.
    bool busy() const;

private:
    struct Thumbnail {
        Picture picture;
        std::optional<uint64_t> revision; // of the files, when it was last asked for
        std::vector<FieldDesc> fields;    // likewise, for a field's
        std::future<void> job;
        std::shared_ptr<Image> made; // the job's
    };

    std::map<uint64_t, Thumbnail> thumbnails_; // by a hash of the role and the reference
    int unfinished_frame_ = -1;
};

} // namespace hibana
