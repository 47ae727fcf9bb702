#pragma once

#include "core/load/build_asset.hpp"

namespace hibana {

// Fills in the `pixels` of each image pattern. One that cannot be used adds a problem, and stays without.
// An embedded image's text is dropped, so the result is for sampling and not for saving.
void load_field_images(std::vector<FieldDesc>& fields, const BuildOptions& options, Problems& problems);

} // namespace hibana
