// The image files that an effect uses, each as it was when it could last be read.
#pragma once

#include "app/document/file_stamp.hpp"
#include "core/preset/problem.hpp"

#include <map>
#include <optional>

namespace hibana {

class TextureFiles {
public:
    // For BuildOptions::read_texture.
    std::optional<std::string> read(const std::string& path);

    // Drops the files that were not read since the last call.
    void forget_unused();

    // Cheap unless a file has changed, and then true. One that is now broken or missing keeps its old
    // contents, and gets a warning.
    bool check_disk();
    Problems warnings() const;

private:
    struct File {
        FileStamp stamp;
        std::optional<std::string> bytes;
        std::string error;
        bool used = true;
    };
    std::map<std::string, File> files_;
};

} // namespace hibana
