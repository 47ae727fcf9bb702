// ParticleSettings, from the Particles 3D sample of XNA and its MonoGame ports.
#pragma once

#include "app/import/common/importer.hpp"

namespace hibana {

Conversion convert_xna(SourceFile& source, const ImportOptions& options);

} // namespace hibana
