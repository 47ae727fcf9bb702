// Internal invariants. Debug and sanitizer builds check them; bad input never reaches one.
#pragma once

#include <cassert>

#ifdef NDEBUG
#define HIBANA_ASSERT(condition) static_cast<void>(sizeof(!(condition))) // so that its variables count as used
#else
#define HIBANA_ASSERT(condition) assert(condition)
#endif
