#include "app/editor/state/workspace.hpp"

#include "app/document/starters.hpp"

#include <algorithm>
#include <utility>

namespace hibana {

Deadline milliseconds_from_now(int milliseconds) {
    return std::chrono::steady_clock::now() + std::chrono::milliseconds(milliseconds);
}

void Workspace::open(Document opened) {
    document = std::move(opened);
    draft = document.desc();
    player = Player();
    player.loop.max = draft.preview.duration;
    hidden.clear();
    solo.clear();
    pending_.clear();
    built_revision_.reset();
    build.folder = document.folder();
    field_ = wave_ = 0;
    selection_ = {};
    ++documents_opened_;
    ++texture_revision_;
    for (const PartKind kind : {PartKind::wave, PartKind::field, PartKind::emitter})
        if (parts_of(draft, kind).size() > 0) selection_ = {kind, 0};
    // The busiest emitter is the one most likely to be wanted.
    for (size_t i = 1; i < draft.emitters.size(); ++i)
        if (draft.emitters[i].rate > draft.emitters[selection_.index].rate) selection_.index = i;
}

void Workspace::select(Part part) {
    selection_ = part;
    if (part.kind == PartKind::field) field_ = part.index;
    if (part.kind == PartKind::wave) wave_ = part.index;
}

EmitterDesc* Workspace::selected_emitter() {
    return selection_.kind == PartKind::emitter ? &draft.emitters[selection_.index] : nullptr;
}

FieldDesc* Workspace::shown_field() {
    return draft.fields.empty() ? nullptr : &draft.fields[std::min(field_, draft.fields.size() - 1)];
}

WaveDesc* Workspace::shown_wave() {
    return draft.waves.empty() ? nullptr : &draft.waves[std::min(wave_, draft.waves.size() - 1)];
}

void Workspace::commit() {
    for (const auto& change : std::exchange(pending_, {})) change();
    if (draft != document.desc()) {
        mend(draft);
        if (const Problems refused = document.edit(draft); !refused.empty()) {
            warn("Not changed. " + refused.front().path + ": " + refused.front().message);
            draft = document.desc();
        }
    }
    if (selection_.kind != PartKind::effect) {
        const size_t count = parts_of(draft, selection_.kind).size();
        selection_ = count == 0 ? Part{} : Part{selection_.kind, std::min(selection_.index, count - 1)};
    }
    if (index_of(draft.emitters, solo) < 0) solo.clear();
    std::erase_if(hidden, [&](const std::string& name) { return index_of(draft.emitters, name) < 0; });
}

void Workspace::rebuild() {
    if (built_revision_ == document.revision()) return;
    built_revision_ = document.revision();
    build.folder = document.folder();
    build.replace_bad_textures = true;
    BuildOptions options = build;
    options.read_texture = [this](const std::string& path) { return texture_files_.read(path); };
    build_problems = player.set_effect(document.desc(), options);
    texture_files_.forget_unused();
    for (Problem& warning : texture_files_.warnings()) build_problems.push_back(std::move(warning));
}

bool Workspace::check_textures() {
    if (!texture_files_.check_disk()) return false;
    built_revision_.reset();
    ++texture_revision_;
    return true;
}

void Workspace::rename(Part part, const std::string& name) {
    const std::string old = part_name(draft, part);
    if (name == old) return;
    if (part.kind != PartKind::effect && find_part(draft, part.kind, name))
        return warn("Not renamed: another " + std::string(kind_name(part.kind)) + " is called " + name + ".");
    rename_part(draft, part, name);
    if (part.kind != PartKind::emitter) return;
    if (hidden.count(old)) hidden.insert(name);
    if (solo == old) solo = name;
}

void Workspace::tell(std::string text) { notice = {std::move(text), false, milliseconds_from_now(5000)}; }
void Workspace::warn(std::string text) { notice = {std::move(text), true, milliseconds_from_now(10000)}; }

} // namespace hibana
