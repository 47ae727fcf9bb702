// What the importers' fuzzers share. Each starts from its own folder in import_seeds/.
#pragma once

#include "app/import/import.hpp"
#include "core/preset/preset.hpp"

#include <cstdlib>

// Any bytes must be refused with an InputError, or give a preset that reads back the same.
inline int fuzz_import(const uint8_t* data, size_t size, hibana::ImportOptions options) {
    options.frame = size % 64 == 0; // it takes a hundred times as long as the reading
    try {
        const std::string_view bytes(reinterpret_cast<const char*>(data), size);
        const hibana::Imported result = hibana::import_bytes(bytes, "no/such/folder/effect", options);
        const hibana::Preset preset = hibana::read_preset(hibana::write_preset(result.desc));
        if (!preset.ok() || preset.desc != result.desc) std::abort();
        return 0;
    } catch (const hibana::InputError&) {
        return 0;
    }
}
