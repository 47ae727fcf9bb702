// Mutations rarely get through base64 and gzip's checksum, so what lies beneath them is fuzzed directly.
#include "app/common/error.hpp"
#include "app/import/common/image_data.hpp"
#include "core/base/base64.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    using namespace hibana;
    try {
        const std::string bytes = unpack_embedded_image(encode_base64({reinterpret_cast<const char*>(data), size}));
        const Image image = is_tiff(bytes) ? decode_tiff(bytes) : decode_image(bytes, max_imported_image_side);
        if (image.rgba.empty() || image.width > max_imported_image_side) std::abort();
        return 0;
    } catch (const InputError&) {
        return 0;
    }
}
