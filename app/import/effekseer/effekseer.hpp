// Effekseer's .efkefc and .efkproj files. docs/effekseer.md says what becomes of each setting.
#pragma once

#include "app/import/common/importer.hpp"

namespace hibana {

Conversion convert_effekseer(SourceFile& source, const ImportOptions& options);

} // namespace hibana
