// The one layer of a stack that the plane shows alone. It changes the view, and is never saved.
#pragma once

#include <string>

namespace hibana {

struct LayerSolo {
    std::string stack; // empty for none
    size_t layer = 0;
};

} // namespace hibana
