#include "core/load/scenery.hpp"

#include <memory>
#include <utility>

namespace hibana {

void remove_scenery(EffectDesc& desc) {
    std::vector<std::string_view> parents;
    for (const EmitterDesc& emitter : desc.emitters)
        if (emitter.scenery) parents.push_back(emitter.name);
    while (!parents.empty()) {
        const std::string_view parent = parents.back();
        parents.pop_back();
        for (EmitterDesc& emitter : desc.emitters)
            if (emitter.parent == parent && !std::exchange(emitter.scenery, true)) parents.push_back(emitter.name);
    }
    for (EmitterDesc& emitter : desc.emitters) {
        if (!emitter.scenery) continue;
        EmitterDesc empty;
        empty.name = emitter.name;
        empty.group = emitter.is_group();
        empty.enabled = false;
        empty.draw = DrawAs::none;
        // Assigning would bring 4 KB of code into the library.
        std::destroy_at(&emitter);
        std::construct_at(&emitter, std::move(empty));
    }
}

EffectDesc with_scenery(EffectDesc desc) {
    if (desc.preview.scenery)
        for (EmitterDesc& emitter : desc.emitters) emitter.scenery = false;
    return desc;
}

} // namespace hibana
