#pragma once

#include "core/platform/compiler.hpp"

#include <cstdint>

namespace hibana {

// Round to nearest, keep denormals and mask traps for a scope, whatever the host has chosen.
class StandardFloatMode {
public:
    StandardFloatMode() : saved_(read()) {
        if (!is_standard(saved_)) write(standard);
    }
    ~StandardFloatMode() {
        if (!is_standard(saved_)) write(saved_);
    }
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

    static bool is_set() { return is_standard(read()); }

private:
#if HIBANA_X86
    using Word = uint32_t;
    static constexpr Word standard = 0x1f80;
    static constexpr Word sticky_flags = 0x3f;
#if HIBANA_MSVC
    static Word read() { return _mm_getcsr(); }
    static void write(Word word) { _mm_setcsr(word); }
#else
    static Word read() { return __builtin_ia32_stmxcsr(); }
    static void write(Word word) { asm volatile("ldmxcsr %0" : : "m"(word) : "memory"); }
#endif
#elif HIBANA_ARM64
    using Word = uint64_t;
    static constexpr Word standard = 0;
    static constexpr Word sticky_flags = 0;
#if HIBANA_MSVC
    static constexpr int fpcr = 0x5a20; // ARM64_SYSREG(3, 3, 4, 4, 0)
    static Word read() { return static_cast<Word>(_ReadStatusReg(fpcr)); }
    static void write(Word word) { _WriteStatusReg(fpcr, static_cast<int64_t>(word)); }
#else
    static Word read() {
        Word word = 0;
        asm volatile("mrs %0, fpcr" : "=r"(word));
        return word;
    }
    static void write(Word word) { asm volatile("msr fpcr, %0" : : "r"(word) : "memory"); }
#endif
#elif HIBANA_WASM
    // WebAssembly has no other mode.
    using Word = uint32_t;
    static constexpr Word standard = 0;
    static constexpr Word sticky_flags = 0;
    static Word read() { return standard; }
    static void write(Word) {}
#else
#error "Hibana runs on x86-64, AArch64 and WebAssembly; teach StandardFloatMode this processor's control register."
#endif

    static bool is_standard(Word word) { return (word & ~sticky_flags) == standard; }

    Word saved_;
};

} // namespace hibana
