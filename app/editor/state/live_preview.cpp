#include "app/editor/state/live_preview.hpp"

#include "app/mesh/mesh_import.hpp"

#include <utility>

namespace hibana {

LivePreview::LivePreview(BuildOptions options) : build(std::move(options)) { build.convert_mesh = convert_mesh; }

void LivePreview::open(const Document& document) {
    player.clear();
    player.playing = true;
    player.looping = false;
    player.speed = 1;
    player.loop = {0, document.desc().preview.duration};
    build.folder = document.folder();
    built_revision_.reset();
    texture_files_ = std::make_shared<TextureFiles>();
    texture_warnings_.clear();
    ++texture_revision_;
}

void LivePreview::update(const Document& document) {
    if (built_revision_ == document.revision()) return;
    built_revision_ = document.revision();
    build.folder = document.folder();
    build.replace_bad_textures = true;
    player.set_effect(document.desc(), reading_through(texture_files_, build));
    was_loading_ = true;
}

bool LivePreview::stop_workers(Deadline deadline) {
    player.clear();
    for (Worker* worker : {&loader_, &simulator_, &side_worker})
        if (worker->run([] {}).wait_until(deadline) != std::future_status::ready) return false;
    return true;
}

bool LivePreview::check_textures() {
    if (player.loading()) return false;
    if (std::exchange(was_loading_, false)) texture_files_->forget_unused();
    const bool changed = texture_files_->check_disk();
    const size_t warnings = std::exchange(texture_warnings_, texture_files_->warnings()).size();
    if (!changed) return warnings != texture_warnings_.size();
    built_revision_.reset();
    ++texture_revision_;
    return true;
}

Problems LivePreview::problems() const {
    Problems all = player.problems();
    all.insert(all.end(), texture_warnings_.begin(), texture_warnings_.end());
    return all;
}

} // namespace hibana
