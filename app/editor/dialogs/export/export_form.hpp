// The Export window's settings.
#pragma once

#include "app/editor/dialogs/export/export_screen.hpp"

namespace hibana {

void draw_export_kinds(ExportKind& kind);
void draw_export_form(ExportRequest& request, const ExportScreen& screen, bool& leave_out_hidden);

// Moves choices of fields and waves that have gone from the preset to ones that it has.
void keep_names_valid(ExportRequest& request);

} // namespace hibana
