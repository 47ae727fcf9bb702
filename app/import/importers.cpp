// The formats that Hibana imports. The command, the editor's dialogs and the messages all read this table.
#include "app/import/designer/designer.hpp"
#include "app/import/effekseer/effekseer.hpp"
#include "app/import/import.hpp"
#include "app/import/xna/xna.hpp"

namespace hibana {

const std::vector<Importer>& importers() {
    // clang-format off
    static const std::vector<Importer> table = {
        // name                    extensions  XML root                 signatures  converter
        {"Particle Designer .pex", {".pex"},   "particleEmitterConfig", {},         convert_pex},
        {"Cocos .plist",           {".plist"}, "plist",                 {"bplist"}, convert_plist},
        {"XNA ParticleSettings",   {".xml"},   "XnaContent",            {"XNB"},    convert_xna},
        {"Effekseer", {".efkefc", ".efkproj"}, "EffekseerProject", {"EFKE", "SKFE"}, convert_effekseer},
    };
    // clang-format on
    return table;
}

} // namespace hibana
