// The game's side of Hibana: presets that reload when saved, and the instances that are playing.
#pragma once

#include "canvas.hpp"

#include <hibana/hibana_gl.hpp>

#include <filesystem>
#include <memory>

// Edit the file in Hibana's editor while the game runs, and the change shows within a frame.
class WatchedEffect {
public:
    explicit WatchedEffect(std::filesystem::path file); // throws std::runtime_error

    // Returns whether the effect changed. A broken file is reported, and the old effect plays on.
    bool reload_if_saved();

    const hibana::Effect& effect() const { return effect_; }

private:
    std::filesystem::path file_;
    std::filesystem::file_time_type saved_;
    hibana::Effect effect_;
};

struct Camera {
    glm::mat4 view{1};
    glm::mat4 projection{1};
};

// Needs a current OpenGL context for all its life.
class Particles {
public:
    Particles(); // throws std::runtime_error

    // The instance plays on until it has finished and the caller has let go of it.
    std::shared_ptr<hibana::Instance> spawn(const WatchedEffect& effect, const glm::vec3& position, uint32_t seed = 0);

    void update(double seconds);
    void draw(const Camera& camera, const Canvas& canvas);

private:
    hibana::GlRenderer renderer_;
    hibana::DrawList list_;
    std::vector<std::shared_ptr<hibana::Instance>> instances_;
    std::vector<const hibana_instance*> handles_;
};
