#include "core/api/handles.hpp"
#include "core/base/abi.hpp"

using namespace hibana;

hibana_status hibana_effect_batch(const hibana_effect* effect, uint32_t index, hibana_batch* batch,
                                  size_t struct_size) {
    if (!effect || !batch) return HIBANA_ERROR_ARGUMENT;
    static const float no_entries = 0;
    for (const std::shared_ptr<const Batcher>& batcher : effect->asset().batchers)
        for (const bool turned : {false, true}) {
            if ((turned && !batcher->follows_instance) || index-- > 0) continue;
            ArrayArena arena(writable(&no_entries), 0);
            OpenBatch open;
            batcher->lay_out(open, arena, {batcher->program.uses_brightness, turned});
            copy_out(batch, struct_size, open.batch);
            return HIBANA_OK;
        }
    return HIBANA_ERROR_NOT_FOUND;
}
