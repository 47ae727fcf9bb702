// What every C entry point needs: no exception gets out, and structs of any version fit.
#pragma once

#include "core/platform/float_mode.hpp"

#include <hibana/hibana.h>

#include <algorithm>
#include <cstring>
#include <new>

namespace hibana {

HIBANA_NOINLINE inline hibana_status status_of_current_exception() noexcept {
    try {
        throw;
    } catch (const std::bad_alloc&) {
        return HIBANA_ERROR_MEMORY;
    } catch (...) {
        return HIBANA_ERROR_INTERNAL;
    }
}

template <class Body>
hibana_status guarded(const Body& body) noexcept {
    const StandardFloatMode mode;
    try {
        return body();
    } catch (...) {
        return status_of_current_exception();
    }
}

// Fills the caller's struct, which may be older or newer than ours.
template <class T>
void copy_out(void* to, size_t size, const T& from) {
    std::memcpy(to, &from, std::min(size, sizeof from));
    if (size > sizeof from) std::memset(static_cast<char*>(to) + sizeof from, 0, size - sizeof from);
}

// For the _init functions.
template <class T>
void initialise(T* to, size_t size, T defaults) {
    defaults.struct_size = static_cast<uint32_t>(size);
    if (to) copy_out(to, size, defaults);
}

// The caller's options over `defaults`, for members that its version of the struct lacks.
template <class T>
T copy_in(const T* from, T defaults) {
    if (from) std::memcpy(&defaults, from, std::min<size_t>(from->struct_size, sizeof defaults));
    return defaults;
}

// False for a struct that never saw its _init function.
template <class T>
bool initialised(const T* options) {
    return !options || (options->struct_size >= 8 && options->struct_size <= 4096);
}

} // namespace hibana
