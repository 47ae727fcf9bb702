// The 2D emitter of Particle Designer, which Starling's .pex and Cocos's .plist share.
#pragma once

#include "app/import/common/importer.hpp"

namespace hibana {

Conversion convert_pex(SourceFile& source, const ImportOptions& options);
Conversion convert_plist(SourceFile& source, const ImportOptions& options);

} // namespace hibana
