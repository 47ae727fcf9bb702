// Little-endian numbers from the front of some bytes.
#pragma once

#include "app/common/error.hpp"

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace hibana::effekseer {

class ByteReader {
public:
    // `what` names the bytes in the InputError that reading past their end throws.
    ByteReader(std::string_view bytes, std::string_view what) : bytes_(bytes), what_(what) {}

    bool empty() const { return bytes_.empty(); }

    std::string_view take(uint64_t count) {
        if (count > bytes_.size()) throw InputError(std::string(what_) + " is cut short");
        const std::string_view taken = bytes_.substr(0, count);
        bytes_.remove_prefix(count);
        return taken;
    }

    uint8_t u8() { return static_cast<uint8_t>(take(1)[0]); }
    uint16_t u16() { return static_cast<uint16_t>(number(2)); }
    uint32_t u32() { return number(4); }
    float f32() { return std::bit_cast<float>(u32()); }

private:
    uint32_t number(int size) {
        uint32_t value = 0;
        for (int i = 0; i < size; ++i) value |= uint32_t{u8()} << (8 * i);
        return value;
    }

    std::string_view bytes_, what_;
};

} // namespace hibana::effekseer
