#include "core/api/handles.hpp"
#include "core/base/abi.hpp"

bool hibana::read_host(const hibana_host* given, Host& host) {
    if (!initialised(given)) return false;
    host.calls = copy_in(given, hibana_host{});
    return (host.calls.allocate == nullptr) == (host.calls.release == nullptr);
}

const char* hibana_status_message(hibana_status status) {
    switch (status) {
    case HIBANA_OK: return "no error";
    case HIBANA_ERROR_ARGUMENT:
        return "an argument is null, not finite or out of range, or a struct was not initialised";
    case HIBANA_ERROR_MEMORY: return "out of memory";
    case HIBANA_ERROR_FILE: return "the preset file cannot be read";
    case HIBANA_ERROR_PRESET: return "the preset has mistakes";
    case HIBANA_ERROR_NOT_A_PRESET: return "this is not a Hibana preset";
    case HIBANA_ERROR_TOO_NEW: return "the preset needs a newer Hibana";
    case HIBANA_ERROR_TEXTURE: return "a texture is missing, damaged or outside the asset folder";
    case HIBANA_ERROR_LIMIT: return "this is more than a limit allows";
    case HIBANA_ERROR_NOT_FOUND: return "the preset has nothing of that name and kind";
    case HIBANA_ERROR_BUFFER: return "the buffer is too small";
    case HIBANA_ERROR_STATE: return "the saved state is damaged or belongs to another effect";
    case HIBANA_ERROR_GRAPHICS: return "OpenGL 3.3 is not available, or the driver refused";
    case HIBANA_ERROR_INTERNAL: return "an internal fault, or an exception from a callback";
    case HIBANA_ERROR_MESH: return "a mesh is missing, damaged, outside the asset folder or not yet converted";
    }
    return "an unknown status";
}

const char* hibana_version() { return HIBANA_VERSION; }

const char* hibana_simd_name(uint32_t index) {
    const auto targets = hibana::usable_simd_targets();
    return index < targets.size() ? hibana::simd_name(targets[index]) : nullptr;
}

void hibana_host_init(hibana_host* host, size_t struct_size) { hibana::initialise(host, struct_size, {}); }
