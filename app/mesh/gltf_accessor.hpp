// Reads a glTF accessor's elements, whatever their type and layout. tinygltf checks none of its ranges.
#pragma once

#include "app/mesh/mesh_builder.hpp"

#include <fmt/core.h>
#include <tiny_gltf.h>

#include <unordered_map>

namespace hibana {

// All here throw MeshError for an index or a range that leads outside the file.
template <class Item>
const Item& gltf_item(const std::vector<Item>& items, int index, std::string_view kind) {
    if (index < 0 || static_cast<size_t>(index) >= items.size())
        throw_damaged_mesh(fmt::format("it refers to {} {}, which does not exist", kind, index));
    return items[static_cast<size_t>(index)];
}

class GltfAccessor {
public:
    GltfAccessor(const tinygltf::Model& model, int index);

    size_t size() const { return accessor_.count; }

    // Components that the accessor lacks are those of (0, 0, 0, 1).
    glm::dvec4 at(size_t index) const;

private:
    const tinygltf::Accessor& accessor_;
    const uint8_t* first_ = nullptr; // null when only sparse elements are stored
    size_t stride_ = 0;
    std::unordered_map<size_t, const uint8_t*> sparse_;
};

// A value read from an accessor of indices.
size_t gltf_index(double value);

} // namespace hibana
