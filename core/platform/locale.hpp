#pragma once

namespace hibana {

// Whether a host's setlocale can change how the C library reads numbers.
#ifdef __EMSCRIPTEN__
inline constexpr bool host_may_set_locale = false;
#else
inline constexpr bool host_may_set_locale = true;
#endif

} // namespace hibana
