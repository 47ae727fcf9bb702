#include "core/draw/bounds.hpp"

namespace hibana {

BoundingBox bounds_of(const Asset& asset, const Simulation& simulation) {
    BoundingBox box;
    for (const std::shared_ptr<const Batcher>& batcher : asset.batchers) {
        const Emitter& emitter = simulation.emitters()[batcher->emitter];
        if (batcher->particles_in(emitter) > 0) batcher->bound(Looks(simulation, emitter), box);
    }
    const glm::vec3& origin = simulation.state().host_transform.origin;
    return box.empty() ? BoundingBox{origin, origin} : box;
}

} // namespace hibana
