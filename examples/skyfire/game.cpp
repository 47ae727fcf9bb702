#include "game.hpp"

#include <glm/ext/matrix_clip_space.hpp>
#include <glm/ext/matrix_transform.hpp>

#include <algorithm>

namespace {

constexpr glm::vec3 eye{0, 7, 32};
constexpr glm::vec3 looked_at{0, 10, 0};
constexpr float rocket_speed = 22;
constexpr size_t max_rockets = 3;
constexpr float blast_radius = 3.6f;
constexpr float blast_time = 0.9f;
constexpr float glow_time = 2.5f;
constexpr glm::vec3 tints[] = {{1, 0.3f, 0.2f}, {1, 0.7f, 0.2f}, {0.3f, 1, 0.4f}, {1, 0.3f, 0.8f}, {0.4f, 0.5f, 1}};

// Keeps the items for which `lives` is true. Unlike std::erase_if's test, it may change them.
template <class T, class Lives>
void advance(std::vector<T>& items, Lives lives) {
    for (auto item = items.begin(); item != items.end();) item = lives(*item) ? item + 1 : items.erase(item);
}

} // namespace

Game::Game(const std::filesystem::path& effects_folder)
    : valley_(effects_folder / "valley.json"), rocket_(effects_folder / "rocket.json"),
      burst_(effects_folder / "burst.json"), meteor_(effects_folder / "meteor.json"),
      impact_(effects_folder / "impact.json") {
    read_valley();
    scene_.play(valley_.effect());
    for (const WatchedEffect* effect : {&rocket_, &burst_, &meteor_, &impact_}) renderer_.preload(*effect);
}

// Playing effects follow a reload by themselves, but fields and waves are snapshots.
void Game::read_valley() {
    landscape_.rebuild(valley_.effect(), scene_);
    shake_wave_ = hibana::Wave(valley_.effect(), "shake");
}

void Game::reload_effects() {
    if (valley_.reload_if_saved()) read_valley();
    for (WatchedEffect* effect : {&rocket_, &burst_, &meteor_, &impact_}) effect->reload_if_saved();
}

void Game::click(glm::vec2 at) {
    if (until_click_ > 0 || rockets_.size() >= max_rockets) return;
    if (phase_ != Phase::playing) {
        phase_ = Phase::playing;
        score_ = 0;
        lives_ = 5;
    }
    const glm::vec4 far_point = glm::inverse(camera_.projection * camera_.view) * glm::vec4(at, 1, 1);
    const glm::vec3 ray = glm::vec3(far_point) / far_point.w - eye;
    glm::vec3 target = eye - ray * (eye.z / ray.z);
    target.y = std::max(target.y, landscape_.height_at(target.x, 0) + 2);

    const glm::vec3 pad(0, landscape_.height_at(0, 0), 0);
    const float fuse = glm::distance(pad, target) / rocket_speed;
    rockets_.push_back({pad, (target - pad) / fuse, fuse, scene_.play(rocket_.effect(), pad)});
}

void Game::drop_meteor() {
    const glm::vec3 start(random(-22, 22), 26, 0), aim(random(-16, 16), 0, 0);
    const float speed = random(2.5f, 3.5f) + 0.06f * float(score_);
    meteors_.push_back({start, glm::normalize(aim - start) * speed, 0, scene_.play(meteor_.effect(), start)});
    until_meteor_ = random(0.6f, 1.4f) * 2.4f / (1 + 0.05f * float(score_));
}

void Game::burst(const glm::vec3& position) {
    const glm::vec3 tint = tints[dice_() % std::size(tints)];
    scene_.instance(scene_.play(burst_.effect(), position)).set_color("tint", glm::vec4(tint, 1));
    blasts_.push_back({{position, tint * 170.0f}, true});
}

bool Game::fly(Flier& rocket, float seconds) {
    rocket.position += rocket.velocity * std::min(seconds, rocket.fuse);
    rocket.fuse -= seconds;
    scene_.set_position(rocket.trail, rocket.position);
    if (rocket.fuse > 0) return true;
    scene_.stop(rocket.trail); // what it has left behind plays out
    burst(rocket.position);
    return false;
}

bool Game::fall(Flier& meteor, float seconds) {
    meteor.position += meteor.velocity * seconds;
    scene_.set_position(meteor.trail, meteor.position);
    const bool shot = std::ranges::any_of(blasts_, [&](const Blast& blast) {
        const float reach = blast_radius * std::min(1.0f, 0.3f + blast.age * 2);
        return blast.destroys && blast.age < blast_time && glm::distance(blast.light.position, meteor.position) < reach;
    });
    if (shot || phase_ != Phase::playing) {
        burst(meteor.position); // which may set off its neighbours
        score_ += phase_ == Phase::playing;
        best_ = std::max(best_, score_);
    } else if (const float ground = landscape_.height_at(meteor.position.x, 0); meteor.position.y <= ground) {
        scene_.play(impact_.effect(), glm::vec3(meteor.position.x, ground + 0.3f, 0));
        blasts_.push_back({{meteor.position + glm::vec3(0, 2, 1), {90, 35, 10}}, false});
        shake_ = 1;
        if (--lives_ == 0) {
            phase_ = Phase::over;
            until_click_ = 1.5f; // so that frantic clicking does not skip the score
        }
    } else {
        return true;
    }
    scene_.stop(meteor.trail);
    return false;
}

void Game::update(float seconds) {
    reload_effects();
    time_ += seconds;
    until_click_ -= seconds;
    until_meteor_ -= seconds;
    shake_ = std::max(0.0f, shake_ - 1.5f * seconds);
    if (phase_ == Phase::playing && until_meteor_ <= 0) drop_meteor();
    advance(rockets_, [&](Flier& rocket) { return fly(rocket, seconds); });
    advance(meteors_, [&](Flier& meteor) { return fall(meteor, seconds); });
    advance(blasts_, [&](Blast& blast) { return (blast.age += seconds) < glow_time; });
    scene_.update(seconds);
}

void Game::draw(const Canvas& canvas) {
    const float aspect = canvas.aspect();
    const glm::vec3 jolt = glm::vec3(shake_wave_.sample(time_), shake_wave_.sample(time_ + 50), 0) * shake_;
    camera_.view = glm::lookAt(eye, looked_at + jolt, glm::vec3(0, 1, 0));
    // A narrow window sees more sky, and still the whole valley.
    camera_.projection = glm::perspective(2 * std::atan(0.42f * std::max(1.0f, 1.6f / aspect)), aspect, 1.0f, 400.0f);

    std::vector<Light> lights;
    for (const Blast& blast : blasts_) {
        const float left = 1 - blast.age / glow_time;
        lights.push_back({blast.light.position, blast.light.color * left * left});
    }
    for (const Flier& rocket : rockets_) lights.push_back({rocket.position + glm::vec3(0, 1, 0), {16, 9, 3}});
    landscape_.draw(camera_, lights);
    renderer_.draw(scene_, camera_, canvas);
    draw_text(aspect);
}

void Game::draw_text(float aspect) {
    const std::string score = "Score " + std::to_string(score_);
    if (phase_ == Phase::playing)
        return lettering_.draw(score + "     Lives " + std::to_string(lives_), 0.93f, 2, aspect);
    const bool title = phase_ == Phase::title;
    lettering_.draw(title ? "SKYFIRE" : score + "   Best " + std::to_string(best_), 0.25f, 6, aspect);
    lettering_.draw(title ? "Click the sky to burst the meteors before they land" : "Click to play again", 0.4f, 2,
                    aspect);
}
