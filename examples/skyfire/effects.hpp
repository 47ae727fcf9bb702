// The game's side of Hibana: presets that reload when saved, and drawing the scene.
#pragma once

#include "canvas.hpp"

#include <hibana/hibana_gl.hpp>

#include <filesystem>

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
class EffectRenderer {
public:
    EffectRenderer(); // throws std::runtime_error
    void preload(const WatchedEffect& effect) { renderer_.preload(effect.effect()); }
    void draw(hibana::Scene& scene, const Camera& camera, const Canvas& canvas);

private:
    hibana::GlRenderer renderer_;
    hibana::DrawList list_;
};
