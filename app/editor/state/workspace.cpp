#include "app/editor/state/workspace.hpp"

#include "app/document/schedules.hpp"
#include "app/document/starters.hpp"

#include <algorithm>

namespace hibana {
namespace {

bool adds_keyframes(const EffectDesc& before, const EffectDesc& after) {
    const auto count = [](const EffectDesc& effect) {
        size_t keys = 0;
        for (const EmitterDesc& emitter : effect.emitters)
            for (const AnimationDesc& animation : emitter.animation) keys += animation.keys.size();
        return keys;
    };
    return before.emitters.size() == after.emitters.size() && count(after) > count(before);
}

} // namespace

void Workspace::open(Document opened) {
    document = std::move(opened);
    draft = document.desc();
    preview.open(document);
    selection = Selection(draft);
    visibility = {};
    layer_solo = {};
    pending_.clear();
    curve_request.reset();
    ++documents_opened_;
}

void Workspace::commit() {
    for (const auto& change : std::exchange(pending_, {})) change();
    if (draft != document.desc()) {
        fix_conflicts(draft);
        // With the playhead moving, a drag of a keyed value would leave a key in every frame.
        if (adds_keyframes(document.desc(), draft)) preview.player.playing = false;
        if (const Problems refused = document.edit(draft); !refused.empty()) {
            messages.warn("Not changed. " + refused.front().path + ": " + refused.front().message);
            draft = document.desc();
        }
    }
    selection.keep_valid(draft);
    visibility.keep_valid(draft);
    const FieldDesc* shown = shown_field();
    if (!shown || shown->name != layer_solo.stack || layer_solo.layer >= shown->layers.size()) layer_solo = {};
}

std::vector<double> Workspace::key_times() const {
    const std::vector<EmitterSchedule> schedules = emitter_schedules(draft);
    std::vector<double> times;
    for (size_t i = 0; i < schedules.size(); ++i)
        times.push_back(schedules[i].key_time(draft.emitters[i], preview.player.time() * draft.time_scale));
    return times;
}

EmitterDesc* Workspace::selected_emitter() {
    const Part part = selection.primary();
    return part.kind == PartKind::emitter ? &draft.emitters[part.index] : nullptr;
}

FieldDesc* Workspace::shown_field() {
    return draft.fields.empty() ? nullptr : &draft.fields[std::min(selection.last_field(), draft.fields.size() - 1)];
}

WaveDesc* Workspace::shown_wave() {
    return draft.waves.empty() ? nullptr : &draft.waves[std::min(selection.last_wave(), draft.waves.size() - 1)];
}

} // namespace hibana
