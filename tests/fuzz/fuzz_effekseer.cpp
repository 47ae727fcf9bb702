#include "tests/fuzz/import_target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) { return fuzz_import(data, size, {}); }
