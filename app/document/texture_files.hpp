// The files that an effect uses, such as images and meshes, each as it was when it could last be read.
#pragma once

#include "app/document/file_stamp.hpp"
#include "core/load/build_asset.hpp"

#include <map>

namespace hibana {

class TextureFiles {
public:
    std::optional<std::string> read(const std::string& path);
    ConvertedFile convert_mesh(const std::filesystem::path& path);

    // Drops the files that were not read since the last call.
    void forget_unused();

    // Cheap unless a file has changed, and then true. One that is now broken or missing keeps its old
    // contents, and gets a warning.
    bool check_disk();
    Problems warnings() const;

private:
    struct File {
        bool converted = false;                             // from glTF or OBJ
        std::map<std::filesystem::path, FileStamp> sources; // itself, and a mesh's side files
        std::optional<std::string> bytes;
        std::optional<Refusal> refusal; // of the last attempt
        bool used = true;
    };

    File& use(const std::string& path, bool converted);
    static void refresh(const std::string& path, File& file);

    std::map<std::string, File> files_;
};

// Options that read every file through `files`.
BuildOptions reading_through(const std::shared_ptr<TextureFiles>& files, BuildOptions options);

} // namespace hibana
