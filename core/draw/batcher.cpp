#include "core/draw/batcher.hpp"

#include "core/assets/texture.hpp"

#include <typeinfo>

namespace hibana {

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

void Batcher::find_kind() {
    ArrayArena arena(nullptr, 0);
    arena.set_entries(1);
    OpenBatch open;
    lay_out(open, arena, {.brightness = true});
    const hibana_batch& batch = open.batch;
    // Anything beyond a textured sprite or ribbon keeps to its own emitter.
    if (batch.geometry > HIBANA_GEOMETRY_RIBBONS || batch.features != 0 || batch.material || follows_instance) {
        kind = reinterpret_cast<uintptr_t>(this);
        return;
    }
    Hasher hasher;
    hasher.text(typeid(*this).name())
        .number(arena.used())
        .number(sorts)
        .number(has_hue)
        .number(open.extra.velocity_factor);
    for (const hibana_texture* texture : {batch.texture, batch.erosion_texture})
        hasher.number(texture ? texture->key : 0);
    for (const uint32_t setting :
         {batch.geometry, batch.blend, batch.size_in_pixels, batch.depth_test, batch.depth_write, batch.columns,
          batch.rows, batch.frames, uint32_t{batch.rotation != nullptr}})
        hasher.number(setting);
    kind = hasher.number(batch.erosion_texture ? batch.erosion_softness : 0).number(batch.soft_distance).value();
}

void Batcher::lay_out_offsets(hibana_batch& batch, ArrayArena& arena, bool always_first) const {
    if (always_first || material.uv.shifts())
        for (const float*& array : batch.uv_offset) array = arena.take();
    if (material.textures.second && desc.second_texture.shifts())
        for (const float*& array : batch.second_offset) array = arena.take();
}

} // namespace hibana
