// Hashes whose values are part of Hibana's results: changing one changes every effect.
#pragma once

#include "core/platform/compiler.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <type_traits>

namespace hibana {

inline constexpr uint32_t mix_multipliers[2] = {0x7feb352du, 0x846ca68bu};

// Chris Wellons's "lowbias32" constants (public domain).
constexpr uint32_t mix32(uint32_t v) {
    v = (v ^ (v >> 16)) * mix_multipliers[0];
    v = (v ^ (v >> 15)) * mix_multipliers[1];
    return v ^ (v >> 16);
}

// For cache keys and comparing states; not proof against forgery.
class Hasher {
public:
    Hasher& bytes(const void* data, size_t size) {
        const auto* at = static_cast<const unsigned char*>(data);
        for (size_t left = size; left > 0;) {
            const size_t taken = left < 8 ? left : 8;
            uint64_t word = 0;
            if (taken == 8) std::memcpy(&word, at, 8);
            else std::memcpy(&word, at, taken);
            absorb(word);
            at += taken;
            left -= taken;
        }
        absorb(size);
        return *this;
    }

    Hasher& text(std::string_view text) { return bytes(text.data(), text.size()); }

    template <class T>
    requires std::is_arithmetic_v<T> Hasher& number(T value) {
        uint64_t word = 0;
        std::memcpy(&word, &value, sizeof value);
        absorb(word);
        return *this;
    }

    uint64_t value() const { return state_; }

private:
    HIBANA_INLINE void absorb(uint64_t word) {
        state_ = (state_ ^ word) * 0x9e3779b97f4a7c15u + 1;
        state_ ^= state_ >> 29;
    }

    uint64_t state_ = 0x243f6a8885a308d3u;
};

} // namespace hibana
