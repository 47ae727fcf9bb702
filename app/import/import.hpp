// Turns other tools' effects into Hibana presets. docs/import.md says what becomes of each setting.
#pragma once

#include "app/common/output_file.hpp"
#include "app/import/common/importer.hpp"

namespace hibana {

struct Imported {
    EffectDesc desc; // valid, with its textures embedded, so that it can be saved anywhere
    std::string format;
    std::vector<std::string> warnings; // all that could not be carried over exactly
    std::filesystem::path file;
    std::vector<std::filesystem::path> side_files; // the others that were read

    void protect_sources(ProtectedInputs& inputs) const;
};

const std::vector<Importer>& importers();
std::string importer_names();                   // "A, B or C"
std::vector<std::string> importer_extensions(); // such as ".pex"

// Whether the file is for import_file to open or explain, and not for the preset reader. Goes by content.
bool is_foreign_effect(const std::filesystem::path& file);

// Both throw InputError. `file` names the effect, and textures are looked for beside it.
Imported import_file(const std::filesystem::path& file, const ImportOptions& options = {});
Imported import_bytes(std::string_view bytes, const std::filesystem::path& file, const ImportOptions& options = {});

} // namespace hibana
