#pragma once

#include "core/base/ease.hpp"

#include <string>

namespace hibana {

// Opens a grid of easings, and a Bézier with handles. True when one was picked or changed.
bool ease_field(const std::string& name, Ease& ease, float width);

} // namespace hibana
