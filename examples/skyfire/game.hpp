// The rules: meteors fall on the valley, and rockets burst where the player clicks. All of it
// happens in the plane z = 0.
#pragma once

#include "effects.hpp"
#include "landscape.hpp"
#include "lettering.hpp"

#include <glm/vec2.hpp>

#include <random>

class Game {
public:
    explicit Game(const std::filesystem::path& effects_folder);

    void click(glm::vec2 at); // from -1 to 1 across the window, y up
    void update(float seconds);
    void draw(const Canvas& canvas);

private:
    struct Flier {
        glm::vec3 position;
        glm::vec3 velocity;
        float fuse; // rockets: seconds until the burst
        hibana_handle trail;
    };

    struct Blast {
        Light light;
        bool destroys;
        float age = 0;
    };

    enum class Phase { title, playing, over };

    void reload_effects();
    void read_valley();
    void drop_meteor();
    void burst(const glm::vec3& position);
    bool fly(Flier& rocket, float seconds);  // false once it is gone
    bool fall(Flier& meteor, float seconds); // the same
    void draw_text(float aspect);
    float random(float low, float high) { return std::uniform_real_distribution(low, high)(dice_); }

    WatchedEffect valley_, rocket_, burst_, meteor_, impact_;
    hibana::Scene scene_;
    EffectRenderer renderer_;
    Landscape landscape_;
    Lettering lettering_;
    hibana::Wave shake_wave_;
    std::minstd_rand dice_{std::random_device()()};
    Camera camera_;

    std::vector<Flier> rockets_, meteors_;
    std::vector<Blast> blasts_;
    Phase phase_ = Phase::title;
    double time_ = 0;
    float until_meteor_ = 0;
    float until_click_ = 0;
    float shake_ = 0;
    int score_ = 0;
    int best_ = 0;
    int lives_ = 0;
};
