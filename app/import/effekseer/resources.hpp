// The images and models beside an effect. Each is read once, however many nodes use it.
#pragma once

#include "app/import/common/source_file.hpp"

#include <glm/vec2.hpp>

#include <map>

namespace hibana::effekseer {

// Of all the copies of images and models that emitters hold, which keeps a preset within the size that loads.
inline constexpr size_t max_embedded_bytes = 60u << 20;

struct Resource {
    std::string uri;       // empty if it cannot be used
    std::string failure;   // why not
    int triangles = 0;     // of a model
    glm::vec2 pixels{128}; // Effekseer takes this for the size of an image that it lacks
};

class Resources {
public:
    explicit Resources(SourceFile& source) : source_(source) {}

    // Both take a path as the effect gives it, and count one more copy. They throw InputError past the limit.
    const Resource& image(const std::string& path);
    const Resource& model(const std::string& path);

private:
    const Resource& counted(const Resource& resource);

    SourceFile& source_;
    std::map<std::string, Resource> images_, models_;
    size_t embedded_bytes_ = 0;
};

} // namespace hibana::effekseer
