// Brings old projects to the layout of Effekseer 1.80, as its editor does, so that nothing else knows of versions.
#pragma once

#include "app/import/effekseer/element.hpp"

namespace hibana::effekseer {

bool is_newer_than_known(const Element& project);

void upgrade(const Element& project);

} // namespace hibana::effekseer
