#pragma once

#include "app/editor/widgets/box.hpp"
#include "core/base/values.hpp"

#include <string>

namespace hibana {

ImU32 packed(const Color& color);

// A swatch that opens a picker. Picked colours lie on steps of 1/255.
bool color_field(const std::string& name, Color& color, float width);

} // namespace hibana
