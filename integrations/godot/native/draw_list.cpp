#include "integrations/godot/native/draw_list.hpp"

#include <algorithm>
#include <bit>

namespace hibana::godot {
namespace {

// 4096 by 4096. A float also counts exactly this far.
constexpr size_t most_texels = size_t{1} << 24;

} // namespace

Variant NativeDrawList::build(const NativeInstance& instance, const glm::mat4& view, const glm::mat4& projection,
                              double viewport_height, bool canvas) {
    const Camera camera{view, projection, float(viewport_height), canvas};
    list_.build(instance.get(), &view);
    Variant batches = Variant::array();
    for (uint32_t i = 0; i < list_.size(); ++i) {
        // An emitter with trails has two batches in a row.
        const hibana_batch batch = list_[i];
        const bool second = i > 0 && list_[i - 1].emitter == batch.emitter;
        batches.append(describe(batch, 2 * batch.emitter + second, camera));
    }
    return batches;
}

Variant NativeDrawList::describe(const hibana_batch& batch, uint32_t number, const Camera& camera) {
    const EntryCounts counts = EntryWriter::count(batch, camera);
    if (counts.texels > most_texels) return Variant::dictionary({{"slot", number}, {"count", int64_t{-1}}});

    // The texture keeps its size while the count wavers.
    Slot& slot = slots_[number];
    const size_t fitting = std::bit_ceil(std::max<size_t>(counts.texels, 64));
    if (slot.texels < fitting || slot.texels > 2 * fitting) slot.texels = fitting;
    Variant texels;
    writer_.write(batch, camera, texels.allocate<glm::vec4>(slot.texels));

    const Look look(batch, camera);
    return Variant::dictionary({{"slot", number},
                                {"count", int64_t(counts.instances)},
                                {"texels", texels},
                                {"width", int64_t{1} << (std::bit_width(slot.texels) / 2)},
                                {"look", std::exchange(slot.look, look) == look ? Variant() : look.to_dictionary()}});
}

} // namespace hibana::godot
