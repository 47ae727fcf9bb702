#include "core/load/build_asset.hpp"

#include "core/assets/asset.hpp"
#include "core/load/texture_loader.hpp"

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

} // namespace hibana
