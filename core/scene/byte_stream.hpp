// Plain structs to and from a saved state.
#pragma once

#include <cstring>
#include <span>
#include <type_traits>

namespace hibana {

// Without a buffer it only counts.
struct ByteWriter {
    std::byte* buffer;
    size_t size = 0;

    std::byte* take(size_t bytes) {
        size += bytes;
        return buffer ? buffer + (size - bytes) : nullptr;
    }

    template <class T>
    void put(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (std::byte* to = take(sizeof value)) std::memcpy(to, &value, sizeof value);
    }
};

// Past the end it gives nothing, or zeros, and `failed` is set.
struct ByteReader {
    std::span<const std::byte> rest;
    bool failed = false;

    std::span<const std::byte> take(size_t bytes) {
        failed |= bytes > rest.size();
        const std::span<const std::byte> taken = rest.first(failed ? 0 : bytes);
        rest = rest.subspan(taken.size());
        return taken;
    }

    template <class T>
    T get() {
        T value{};
        if (const auto bytes = take(sizeof value); !failed) std::memcpy(&value, bytes.data(), sizeof value);
        return value;
    }
};

} // namespace hibana
