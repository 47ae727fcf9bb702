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

Particles::Particles() : renderer_(glfwGetProcAddress) {
    if (!renderer_) throw std::runtime_error(renderer_.error());
}

std::shared_ptr<hibana::Instance> Particles::spawn(const WatchedEffect& effect, const glm::vec3& position,
                                                   uint32_t seed) {
    hibana_instance_options options = hibana::default_instance_options();
    options.seed = seed;
    instances_.push_back(std::make_shared<hibana::Instance>(effect.effect(), &options));
    instances_.back()->set_position(position);
    return instances_.back();
}

void Particles::update(double seconds) {
    for (const auto& instance : instances_) instance->update(seconds);
    std::erase_if(instances_, [](const auto& instance) { return instance.use_count() == 1 && instance->finished(); });
}

// All instances go in one list, so that those of one effect share their draw calls.
void Particles::draw(const Camera& camera, const Canvas& canvas) {
    handles_.clear();
    for (const auto& instance : instances_) handles_.push_back(instance->get());
    list_.build(handles_.data(), static_cast<uint32_t>(handles_.size()), &camera.view);

    // Drawing straight onto the scene works too. The layer makes it match the editor to the last bit, but
    // cannot tint what is behind it.
    bool multiplies = false;
    for (uint32_t i = 0; i < list_.size(); ++i) multiplies |= list_[i].blend == HIBANA_BLEND_MULTIPLY;
    if (!multiplies) canvas.begin_layer();
    renderer_.draw(list_, camera.view, camera.projection);
    if (!multiplies) canvas.end_layer();
}
