#include "effects.hpp"

#include <cstdio>
#include <stdexcept>
#include <utility>

namespace {

// A missing file has a time too, so that it is noticed once and not in every frame.
std::filesystem::file_time_type time_saved(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::last_write_time(file, ignored);
}

} // namespace

WatchedEffect::WatchedEffect(std::filesystem::path file) : file_(std::move(file)), saved_(time_saved(file_)) {
    if (effect_.load_file(file_.string()) != HIBANA_OK) throw std::runtime_error(effect_.error());
}

bool WatchedEffect::reload_if_saved() {
    const auto saved = time_saved(file_);
    if (std::exchange(saved_, saved) == saved) return false;
    if (effect_.load_file(file_.string()) == HIBANA_OK) return true;
    std::fprintf(stderr, "%s\n", effect_.error().c_str());
    return false;
}

EffectRenderer::EffectRenderer() : renderer_(glfwGetProcAddress) {
    if (!renderer_) throw std::runtime_error(renderer_.error());
}

// renderer_.draw(scene, view, projection) would do, straight onto the picture. The layer makes it match the editor to
// the last bit, but cannot tint what is behind it.
void EffectRenderer::draw(hibana::Scene& scene, const Camera& camera, const Canvas& canvas) {
    hibana_frame frame;
    if (scene.build(list_, camera.view, camera.projection, frame) != HIBANA_OK) return;
    bool multiplies = false;
    for (uint32_t i = 0; i < list_.size(); ++i) multiplies |= list_[i].blend == HIBANA_BLEND_MULTIPLY;
    if (!multiplies) canvas.begin_layer();
    hibana_gl_draw_list(renderer_.get(), list_.get(), frame.view, frame.projection, nullptr);
    if (!multiplies) canvas.end_layer();
}
