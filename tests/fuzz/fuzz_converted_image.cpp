#include "app/common/error.hpp"
#include "app/import/image_conversion.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        if (hibana::decode_convertible_image({reinterpret_cast<const char*>(data), size}).rgba.empty()) std::abort();
        return 0;
    } catch (const hibana::InputError&) {
        return 0;
    }
}
