#include "core/api/handles.hpp"
#include "core/api/texture_loader.hpp"

#include <algorithm>

namespace hibana {

std::shared_ptr<const Asset> build_asset(EffectDesc desc, const BuildOptions& options, Problems& problems) {
    const auto asset = std::make_shared<Asset>(std::move(desc), options.simd, options.host);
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
    load_textures(*asset, options, problems);
    return status_of(problems) == HIBANA_OK ? asset : nullptr;
}

BuiltEffect build_effect(const EffectDesc& desc, const BuildOptions& options) {
    BuiltEffect built{.problems = validate(desc, options.limits)};
    if (status_of(built.problems) != HIBANA_OK) return built;
    if (std::shared_ptr<const Asset> asset = build_asset(desc, options, built.problems))
        built.effect = Effect(new hibana_effect{std::make_shared<LatestAsset>(LatestAsset{std::move(asset)})});
    return built;
}

} // namespace hibana
