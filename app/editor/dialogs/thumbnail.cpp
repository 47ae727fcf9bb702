#include "app/editor/dialogs/thumbnail.hpp"

#include "app/editor/widgets/plot.hpp"
#include "core/load/field_images.hpp"
#include "core/noise/noise_rules.hpp"
#include "core/noise/noise_wave.hpp"

namespace hibana {
namespace {

constexpr float full_height = 480; // the picture that sizes in pixels are taken to be meant for
constexpr double poster_seconds = 1.5;

glm::vec2 pixels_of(const Box& box) {
    return glm::vec2(box.width(), box.height()) * ImGui::GetIO().DisplayFramebufferScale.x;
}

void draw_wave(const WaveDesc& desc, const Box& box) {
    const NoiseWave wave(desc);
    const double reach = std::max(0.2 * desc.degree * desc.scale, 0.3);
    const Plot plot{box.inset(8), {0, static_cast<double>(desc.segments)}, {-reach, reach}};
    plot.draw_function([&](double x) { return std::clamp<double>(wave.at(x), -reach, reach); }, plot.x, palette::accent,
                       2);
}

} // namespace

// A short effect would mostly be a blank, so it waits on its poster between plays.
void Thumbnail::play_on() {
    const double now = ImGui::GetTime();
    const double seconds = now - std::exchange(played_until_, now);
    if (replay_at_) {
        if (now < *replay_at_) return;
        replay_at_.reset();
        player_->seek(0);
    } else if (player_->stats().over) {
        replay_at_ = now + poster_seconds;
        player_->seek(effect_.preview.poster_time);
    } else {
        player_->advance(seconds);
    }
}

// True when the picture is up to date.
bool Thumbnail::update_scene(SceneRenderer& renderer, const Box& box, bool plays, Deadline deadline) {
    if (!player_) {
        player_ = std::make_unique<Player>(&worker_, &worker_);
        player_->set_effect(effect_, build_);
        player_->seek(effect_.preview.poster_time);
    }
    if (plays && is_current_) play_on();
    if (!plays && player_->time() != effect_.preview.poster_time) player_->seek(effect_.preview.poster_time);
    player_->work(deadline);
    const glm::ivec2 size = pixels_of(box);
    is_current_ =
        player_->settled() &&
        scene_.update(renderer, *player_, {effect_.preview, size, static_cast<float>(size.y) / full_height}, deadline);
    if (!is_current_) return false;
    if (!plays) rest();
    return true;
}

bool Thumbnail::update_plane(const Box& box, Deadline deadline) {
    if (!std::exchange(has_images_, true)) {
        Problems unheard; // opening the preset reports them
        load_field_images(effect_.fields, build_, unheard);
    }
    const FieldDesc& field = effect_.fields.front();
    PlaneRequest request = plane_request(field, effect_.fields);
    request.extent.y = field.cells.x * box.height() / box.width();
    if (is_composite(field)) request.origin.y = (field.cells.y - request.extent.y) / 2; // its subject is in the middle
    request.size = pixels_of(box);
    if (sampler_.refine(request, deadline))
        picture_.upload(plane_image(sampler_.samples(), field.gradient, effect_.preview.levels));
    return sampler_.complete();
}

void Thumbnail::rest() {
    player_.reset();
    replay_at_.reset();
    is_current_ = false;
}

bool Thumbnail::draw(SceneRenderer& renderer, const Area& area, Deadline deadline, bool always_plays) {
    if (!ImGui::IsRectVisible(area.box.min, area.box.max)) {
        rest();
        return false;
    }
    fill_box(area.box, palette::canvas, 5);
    if (effect_.emitters.empty() && effect_.fields.empty()) {
        if (!effect_.waves.empty()) draw_wave(effect_.waves.front(), area.box);
        finished_ = true;
    }
    const bool plays = (area.hovered || always_plays) && !effect_.emitters.empty();
    if (plays && !always_plays) finished_ = false;
    if ((plays || !finished_) && (area.hovered || std::chrono::steady_clock::now() < deadline)) {
        if (effect_.emitters.empty()) finished_ = update_plane(area.box, deadline);
        else if (update_scene(renderer, area.box, plays, deadline)) finished_ = always_plays || !plays;
    }
    scene_.draw(area.box, 5);
    picture_.draw(area.box, 5);
    if (!finished_ && player_ && !player_->activity().name.empty()) {
        const Box bar = area.box.inset(8, area.box.height() - 11, 8, 8);
        fill_box({bar.min, bar.at(std::min(player_->activity().progress, 1.0f), 1)}, palette::accent, 2);
    }
    if (area.hovered) ImGui::GetWindowDrawList()->AddRect(area.box.min, area.box.max, palette::accent, 5);
    return !finished_;
}

} // namespace hibana
