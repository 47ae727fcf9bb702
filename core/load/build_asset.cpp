#include "core/load/build_asset.hpp"

#include "core/assets/asset.hpp"
#include "core/load/drawing_loader.hpp"
#include "core/load/field_images.hpp"
#include "core/load/nested_presets.hpp"
#include "core/load/scenery.hpp"
#include "core/load/shape_loader.hpp"
#include "core/preset/settings.hpp"

#include <algorithm>

namespace hibana {
namespace {

// A preset's title and preview do not make it another effect.
uint64_t fingerprint_of(const EffectDesc& desc) {
    Hasher hasher;
    hasher.text(HIBANA_VERSION);
    for (const std::string_view key : {"seed", "mode", "repeat", "scale", "time_scale", "hue_shift", "scene", "lod",
                                       "parameters", "fields", "waves", "emitters"})
        hash_value(hasher, table_of<EffectDesc>().find(key)->in(&desc));
    return hasher.value();
}

} // namespace

std::shared_ptr<const Asset> build_asset(EffectDesc desc, const BuildOptions& options, Problems& problems) {
    remove_scenery(desc);
    expand_nested_presets(desc, options, problems);
    load_field_images(desc.fields, options, problems);
    if (status_of(problems) != HIBANA_OK) return nullptr;
    const TableFacts facts{find_setting, fingerprint_of};
    const auto asset = std::make_shared<Asset>(std::move(desc), facts, options.simd, options.host);
    const Program& program = asset->program;
    if (program.pool_bytes() > options.limits.instance_bytes) {
        const auto largest =
            std::max_element(program.emitters.begin(), program.emitters.end(),
                             [](const auto& a, const auto& b) { return a.pool_bytes() < b.pool_bytes(); });
        problems.push_back({ProblemCode::limit, "emitters." + largest->desc->name + ".capacity",
                            "an instance would need " + std::to_string(program.pool_bytes()) +
                                " bytes, and the limit is " + std::to_string(options.limits.instance_bytes) +
                                "; lower the capacities or the trail points"});
    }
    load_shape_sources(asset->program, options, problems);
    if (!load_drawing(*asset, options, problems)) return nullptr;
    return status_of(problems) == HIBANA_OK ? asset : nullptr;
}

} // namespace hibana
