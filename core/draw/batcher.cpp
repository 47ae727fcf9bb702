#include "core/draw/batcher.hpp"

#include <glm/common.hpp>

namespace hibana {

void BoundingBox::include(const glm::vec3& centre, const glm::vec3& reach) {
    min = glm::min(min, centre - reach);
    max = glm::max(max, centre + reach);
}

Batcher::Batcher(const BatchSource& source)
    : program(source.program.emitters[source.emitter]), desc(*program.desc), target(source.program.target),
      emitter(source.emitter), material(source.material), has_hue(material.has_hue) {}

void Batcher::lay_out(OpenBatch& open, ArrayArena& arena, const Needs& needs) const {
    hibana_batch& batch = open.batch;
    open.length = arena.length();
    batch.x = open.basic.x = arena.take();
    batch.y = open.basic.y = arena.take();
    batch.z = open.basic.z = arena.take();
    batch.size = open.basic.size = arena.take();
    batch.color = arena.take_colors();
    open.basic.color = writable(batch.color);
    if (needs.brightness) batch.brightness = open.extra.brightness = arena.take();
    batch.size_in_pixels = desc.size_unit == SizeUnit::pixels;
    batch.emitter = emitter;
    material.shade(batch);
}

void Batcher::lay_out_offsets(hibana_batch& batch, ArrayArena& arena, bool always_first) const {
    if (always_first || material.uv.shifts())
        for (const float*& array : batch.uv_offset) array = arena.take();
    if (material.textures.second && desc.second_texture.shifts())
        for (const float*& array : batch.second_offset) array = arena.take();
}

} // namespace hibana
