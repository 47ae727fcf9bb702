#include "app/editor/dialogs/export/export_screen.hpp"

#include "app/document/numbers.hpp"
#include "app/editor/panes/scene/viewport.hpp"
#include "app/export/bake/bake_loop.hpp"
#include "app/export/saved_export.hpp"

namespace hibana {
namespace {

// For a preset that has never had this kind of export set up.
void choose_first_settings(ExportRequest& request) {
    const EffectDesc& desc = request.desc;
    if (desc.exports.frames == FramesExportDesc{}) request.bake.loop = !endless_emitters(desc).empty();
    if (desc.exports.noise != NoiseExportDesc{} || desc.fields.empty()) return;
    const FieldDesc& field = desc.fields[std::max(index_of(desc.fields, request.noise.field), 0)];
    request.noise.levels = desc.preview.levels;
    if (!field.gradient.keys.empty()) request.noise.map = NoiseMap::color;
    const float height = static_cast<float>(request.noise.width) * field.cells.y / field.cells.x;
    request.noise.height = static_cast<uint32_t>(std::clamp(std::round(height), 1.0f, 8192.0f));
}

} // namespace

ExportScreen ExportScreen::of(const Workspace& workspace, const CameraDesc& view) {
    const EffectDesc& desc = workspace.document.desc();
    const Player& player = workspace.preview.player;
    ExportScreen screen{.visible = workspace.visibility.visible(desc),
                        .clock = player.stats().clock,
                        .selected = workspace.selection.primary()};
    if (view != desc.preview.camera) screen.camera = rounded_camera(view);
    if (player.looping) screen.loop = player.loop;
    if (player.playing) screen.clock = 0; // a moment that nobody chose
    return screen;
}

ExportRequest ExportScreen::first_request(const EffectDesc& desc) const {
    ExportRequest request = saved_request(desc);
    if (selected.kind == PartKind::field) request.noise.field = part_name(desc, selected);
    if (selected.kind == PartKind::wave) request.wave = part_name(desc, selected);
    choose_first_settings(request);

    if (selected.kind == PartKind::field && request.kind != ExportKind::shader) request.kind = ExportKind::noise;
    if (selected.kind == PartKind::wave) request.kind = ExportKind::wave;
    if (request.kind == ExportKind::effect && desc.emitters.empty())
        request.kind = desc.fields.empty() && !desc.waves.empty() ? ExportKind::wave : ExportKind::noise;
    if (request.kind == ExportKind::noise && desc.fields.empty()) request.kind = ExportKind::effect;

    if (camera) request.camera = camera;
    if (loop) {
        request.bake.start = round_to_resolution(loop->min, 0.01);
        request.bake.duration = round_to_resolution(loop->max - loop->min, 0.01);
        if (request.bake.frames) request.bake.fps.reset();
    }
    const int field = std::max(index_of(desc.fields, request.noise.field), 0);
    if (clock > 0 && !desc.fields.empty() && desc.fields[field].speed != 0)
        request.noise.time = round_to_resolution(clock, 0.001);
    return request;
}

void ExportScreen::leave_out_hidden(EffectDesc& desc) const {
    for (size_t i = 0; i < std::min(visible.size(), desc.emitters.size()); ++i) {
        if (visible[i]) continue;
        EmitterDesc& emitter = desc.emitters[i];
        emitter.draw = DrawAs::none;
        emitter.trail.duration = 0;
        emitter.group = emitter.is_group();
        emitter.preset.clear();
    }
}

} // namespace hibana
