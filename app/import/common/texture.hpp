// An imported effect's images, on their way into the preset.
#pragma once

#include "app/common/image.hpp"
#include "app/import/common/source_file.hpp"

namespace hibana {

struct SourceTexture {
    Image image;
    std::string original; // a PNG or JPEG file's own bytes; clear it after changing the image

    std::string data_uri() const;
};

// A texture, or else why there is none. With neither, the file does not ask for one.
struct TextureAttempt {
    std::optional<SourceTexture> texture;
    std::string failure;
    bool exists = false; // it is there, usable or not
};

// Takes the first of the `candidates`, paths from the file's folder, that exists. `name` is as the file has it.
TextureAttempt read_side_texture(SourceFile& source, const std::string& name,
                                 const std::vector<std::string>& candidates);

TextureAttempt read_embedded_texture(const std::string& base64);

// Says that the default texture stands in, and why.
void warn_of_no_texture(SourceFile& source, const std::string& failure);

// A name's folders are mostly those of its author's machine. The first gives the name without any; the second keeps
// those that stay below the effect's own.
std::string without_folders(std::string_view name);
std::string with_subfolders(std::string name);

} // namespace hibana
