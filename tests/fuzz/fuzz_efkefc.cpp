// Changed bytes would rarely get past zlib's checksum, so the input is the editor's data before packing.
#include "tests/app/import/effekseer_files.hpp"
#include "tests/fuzz/import_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    const std::string file = hibana::testing::efkefc_around({reinterpret_cast<const char*>(data), size});
    return fuzz_import(reinterpret_cast<const uint8_t*>(file.data()), file.size(), {});
}
