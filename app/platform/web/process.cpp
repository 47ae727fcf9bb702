// A page has no arguments, terminal or signals.
#include "app/platform/process.hpp"

#include <algorithm>
#include <thread>

namespace hibana {

// Each thread is a web worker, which costs megabytes.
unsigned usable_processors() { return std::clamp(std::thread::hardware_concurrency(), 1u, 4u); }

} // namespace hibana
