#include "core/assets/mesh_file.hpp"

#include <cmath>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    hibana::Mesh mesh;
    if (hibana::decode_mesh(bytes, mesh)) return 0;
    if (hibana::encode_mesh(mesh) != bytes || !std::isfinite(hibana_mesh({}, mesh).radius)) std::abort();
    return 0;
}
