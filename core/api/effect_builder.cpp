#include "core/api/handles.hpp"

namespace hibana {

BuiltEffect build_effect(const EffectDesc& desc, const BuildOptions& options) {
    BuiltEffect built{.problems = validate(desc, options.limits)};
    if (status_of(built.problems) != HIBANA_OK) return built;
    if (std::shared_ptr<const Asset> asset = build_asset(desc, options, built.problems))
        built.effect = Effect(new hibana_effect{std::make_shared<LatestAsset>(LatestAsset{std::move(asset)})});
    return built;
}

} // namespace hibana
