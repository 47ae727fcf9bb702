// The Export window's settings.
#pragma once

#include "app/export/export_request.hpp"

namespace hibana {

void draw_export_kinds(ExportKind& kind);
void draw_export_form(ExportRequest& request);

// Moves choices of fields and waves that have gone from the preset to ones that it has.
void keep_names_valid(ExportRequest& request);

} // namespace hibana
