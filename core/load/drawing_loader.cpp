#include "core/load/drawing_loader.hpp"

#include "core/draw/geometry.hpp"
#include "core/draw/geometry/strip_batcher.hpp"
#include "core/load/mesh_loader.hpp"
#include "core/load/texture_loader.hpp"

namespace hibana {

bool load_drawing(Asset& asset, const BuildOptions& options, Problems& problems) {
    const Program& program = asset.program;
    TextureLoader textures(asset, options, problems);
    MeshLoader meshes(asset.meshes, options, problems);
    const auto add = [&](std::shared_ptr<Batcher> batcher) {
        batcher->find_kind();
        asset.turns_with_instance |= batcher->follows_instance;
        asset.batchers.push_back(std::move(batcher));
    };
    for (uint32_t index = 0; index < program.emitters.size(); ++index) {
        if (options.progress &&
            !options.progress(static_cast<double>(index) / static_cast<double>(program.emitters.size())))
            return false;
        const EmitterDesc& desc = *program.emitters[index].desc;
        if (desc.is_group()) continue;
        const TextureLoader::EmitterTextures loaded = textures.load(desc);
        if (desc.trail.duration > 0)
            add(make_trail_batcher({program, index, {desc, Material::Use::trails, loaded.trails}}));
        if (const Geometry* geometry = find_geometry(desc.draw)) {
            const hibana_mesh* mesh =
                desc.draw == DrawAs::mesh ? meshes.load(desc.mesh, "emitters." + desc.name + ".mesh") : nullptr;
            add(geometry->make_batcher({program, index, {desc, Material::Use::particles, loaded.particles}, mesh}));
        }
    }
    return true;
}

} // namespace hibana
