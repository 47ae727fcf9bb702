#include "app/editor/state/live_preview.hpp"

namespace hibana {

void LivePreview::open(const Document& document) {
    player = Player();
    player.loop.max = document.desc().preview.duration;
    build.folder = document.folder();
    built_revision_.reset();
    ++texture_revision_;
}

void LivePreview::update(const Document& document) {
    if (built_revision_ == document.revision()) return;
    built_revision_ = document.revision();
    build.folder = document.folder();
    build.replace_bad_textures = true;
    BuildOptions options = build;
    options.read_texture = [this](const std::string& path) { return texture_files_.read(path); };
    problems = player.set_effect(document.desc(), options);
    texture_files_.forget_unused();
    for (Problem& warning : texture_files_.warnings()) problems.push_back(std::move(warning));
}

bool LivePreview::check_textures() {
    if (!texture_files_.check_disk()) return false;
    built_revision_.reset();
    ++texture_revision_;
    return true;
}

} // namespace hibana
