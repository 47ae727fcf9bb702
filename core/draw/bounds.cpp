#include "core/draw/bounds.hpp"

#include "core/draw/bounds_kernel.hpp"

namespace hibana {

void BoundingBox::include(const glm::vec3& centre, const glm::vec3& reach) {
    include({centre - reach, centre + reach});
}

BoundingBox bounds_of(const Asset& asset, const Simulation& simulation) {
    BoundingBox box;
    bounds_kernels_for(asset.program.target).bound_plain(simulation.instance(), asset.batchers, box);
    for (const std::shared_ptr<const Batcher>& batcher : asset.batchers) {
        if (batcher->plain_reach) continue;
        const Emitter& emitter = simulation.emitters()[batcher->emitter];
        if (batcher->particles_in(emitter) > 0) batcher->bound(Looks(simulation, emitter), box);
    }
    const glm::vec3& origin = simulation.state().host_transform.origin;
    return box.empty() ? BoundingBox{origin, origin} : box;
}

} // namespace hibana
