// The compiler and processor, detected once, and the hints that each compiler spells differently.
#pragma once

#if defined(__x86_64__) || defined(_M_X64)
#define HIBANA_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define HIBANA_ARM64 1
#elif defined(__wasm__)
#define HIBANA_WASM 1
#endif

// Clang takes GCC's spellings even where it stands in for MSVC.
#if defined(_MSC_VER) && !defined(__clang__)
#define HIBANA_MSVC 1
#endif

#define HIBANA_RESTRICT __restrict

#if HIBANA_MSVC

#include <intrin.h>

#define HIBANA_INLINE __forceinline
#define HIBANA_NOINLINE __declspec(noinline)
#define HIBANA_UNROLL(times)

namespace hibana {

#if HIBANA_X86
HIBANA_INLINE void prefetch(const void* address) { _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0); }
HIBANA_INLINE void prefetch_to_l2(const void* address) { _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T1); }
#else
HIBANA_INLINE void prefetch(const void* address) { __prefetch(address); }
HIBANA_INLINE void prefetch_to_l2(const void* address) { __prefetch(address); }
#endif

} // namespace hibana

#else

#define HIBANA_PRAGMA(text) _Pragma(#text)

#define HIBANA_INLINE [[gnu::always_inline]] inline
#define HIBANA_NOINLINE [[gnu::noinline]]
#define HIBANA_UNROLL(times) HIBANA_PRAGMA(GCC unroll times)

namespace hibana {

HIBANA_INLINE void prefetch(const void* address) { __builtin_prefetch(address); }
HIBANA_INLINE void prefetch_to_l2(const void* address) { __builtin_prefetch(address, 0, 2); }

} // namespace hibana

#endif
