#include "app/common/error.hpp"
#include "app/import/effekseer/model.hpp"
#include "core/assets/mesh_file.hpp"

#include <cstdlib>

// Any bytes must be refused with an InputError, or give a mesh that the runtime reads back the same.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        const hibana::Mesh mesh = hibana::effekseer::read_model({reinterpret_cast<const char*>(data), size}).mesh;
        hibana::Mesh decoded;
        if (hibana::decode_mesh(hibana::encode_mesh(mesh), decoded) || decoded != mesh) std::abort();
        return 0;
    } catch (const hibana::InputError&) {
        return 0;
    }
}
