#include "app/editor/state/field_preview.hpp"

#include "core/noise/noise_rules.hpp"

namespace hibana {

PlaneRequest previewed_field(const Workspace& workspace, const FieldDesc& field) {
    const EffectDesc& draft = workspace.draft;
    PlaneRequest request = plane_request(draft.repeat > 0 ? repeating(field, draft.repeat) : field, draft.fields);
    request.time = workspace.preview.player.stats().clock;
    const auto add_pixels = [&](FieldDesc& shown) {
        for (const FieldDesc& loaded : workspace.preview.player.image_fields())
            if (loaded.name == shown.name) shown.pixels = loaded.pixels;
        shown.image.clear(); // it may be a large data: URI, and the pixels stand for it
    };
    add_pixels(request.field);
    for (FieldDesc& source : request.sources) add_pixels(source);
    return request;
}

FieldDesc with_solo(const Workspace& workspace, FieldDesc field) {
    const LayerSolo& solo = workspace.layer_solo;
    if (solo.stack != field.name || solo.layer >= field.layers.size()) return field;
    field.layers = {{.field = field.layers[solo.layer].field, .mask = field.layers[solo.layer].mask}};
    field.full_range = false;
    field.remap = {};
    field.terraces = 0;
    field.gradient = {};
    return field;
}

} // namespace hibana
