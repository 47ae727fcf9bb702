#include "core/load/flat_textures.hpp"

#include "core/assets/asset.hpp"
#include "core/noise/flatness.hpp"

namespace hibana {

void check_flat_textures(const Asset& asset, Problems& problems) {
    for (const hibana_texture& texture : asset.textures) {
        if (!texture.field) continue;
        const std::string reason =
            why_flat(*texture.field, {texture.width / texture.columns, texture.height / texture.rows});
        if (!reason.empty())
            problems.push_back({ProblemCode::flat_texture, "fields." + texture.field->desc().name + ".cells",
                                "as a texture, " + reason});
    }
}

} // namespace hibana
