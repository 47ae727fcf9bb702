#include "app/mesh/gltf_accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace hibana {
namespace {

template <class T>
double read_as(const uint8_t* bytes, bool normalized) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    if (!normalized || !std::is_integral_v<T>) return value;
    return std::max(static_cast<double>(value) / std::numeric_limits<T>::max(), -1.0);
}

[[noreturn]] void throw_unknown_type() { throw_damaged_mesh("an accessor has a type that meshes do not use"); }

double read_component(const uint8_t* bytes, int type, bool normalized) {
    switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return read_as<int8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return read_as<uint8_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return read_as<int16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return read_as<uint16_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return read_as<uint32_t>(bytes, normalized);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return read_as<float>(bytes, normalized);
    default: throw_unknown_type();
    }
}

size_t component_bytes(int type) {
    const int bytes = tinygltf::GetComponentSizeInBytes(static_cast<uint32_t>(type));
    if (bytes <= 0) throw_unknown_type();
    return static_cast<size_t>(bytes);
}

size_t component_count(const tinygltf::Accessor& accessor) {
    const int count = tinygltf::GetNumComponentsInType(static_cast<uint32_t>(accessor.type));
    if (count <= 0 || count > 4) throw_unknown_type();
    return static_cast<size_t>(count);
}

// The first of `count` elements, which all lie within the view.
const uint8_t* elements_in_view(const tinygltf::Model& model, int view_index, size_t offset, size_t count, size_t size,
                                size_t stride) {
    const tinygltf::BufferView& view = gltf_item(model.bufferViews, view_index, "buffer view");
    const std::vector<uint8_t>& buffer = gltf_item(model.buffers, view.buffer, "buffer").data;
    if (view.byteOffset > buffer.size() || view.byteLength > buffer.size() - view.byteOffset ||
        offset > view.byteLength || size > view.byteLength - offset ||
        count > (view.byteLength - offset - size) / stride + 1)
        throw_damaged_mesh("an accessor reaches past the end of its buffer");
    return buffer.data() + view.byteOffset + offset;
}

} // namespace

size_t gltf_index(double value) {
    if (!(value >= 0 && value <= UINT32_MAX)) throw_damaged_mesh("an index is negative or not a number");
    return static_cast<size_t>(value);
}

GltfAccessor::GltfAccessor(const tinygltf::Model& model, int index)
    : accessor_(gltf_item(model.accessors, index, "accessor")) {
    const size_t size = component_bytes(accessor_.componentType) * component_count(accessor_);
    if (accessor_.bufferView >= 0 && accessor_.count > 0) {
        const size_t view_stride = gltf_item(model.bufferViews, accessor_.bufferView, "buffer view").byteStride;
        stride_ = view_stride == 0 ? size : view_stride;
        first_ = elements_in_view(model, accessor_.bufferView, accessor_.byteOffset, accessor_.count, size, stride_);
    }

    const auto& sparse = accessor_.sparse;
    if (!sparse.isSparse) return;
    const auto count = static_cast<size_t>(sparse.count);
    const size_t index_size = component_bytes(sparse.indices.componentType);
    const uint8_t* indices =
        elements_in_view(model, sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset), count,
                         index_size, index_size);
    const uint8_t* values = elements_in_view(model, sparse.values.bufferView,
                                             static_cast<size_t>(sparse.values.byteOffset), count, size, size);
    for (size_t i = 0; i < count; ++i)
        sparse_[gltf_index(read_component(indices + i * index_size, sparse.indices.componentType, false))] =
            values + i * size;
}

glm::dvec4 GltfAccessor::at(size_t index) const {
    if (index >= size()) throw_damaged_mesh("a triangle names a vertex that does not exist");
    const uint8_t* bytes = first_ ? first_ + index * stride_ : nullptr;
    if (const auto found = sparse_.find(index); found != sparse_.end()) bytes = found->second;
    glm::dvec4 value(0, 0, 0, 1);
    const size_t step = component_bytes(accessor_.componentType), count = component_count(accessor_);
    for (size_t i = 0; i < count; ++i)
        value[static_cast<int>(i)] =
            bytes ? read_component(bytes + i * step, accessor_.componentType, accessor_.normalized) : 0;
    return value;
}

} // namespace hibana
