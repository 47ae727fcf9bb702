// Between an export and the settings that a preset keeps for it.
#pragma once

#include "app/export/export_request.hpp"

namespace hibana {

ExportRequest saved_request(const EffectDesc& desc);
ExportDesc settings_to_save(const ExportRequest& request);

} // namespace hibana
