#include "app/editor/dialogs/thumbnail.hpp"

#include "app/editor/widgets/plot.hpp"
#include "core/load/field_images.hpp"
#include "core/noise/noise_rules.hpp"
#include "core/noise/noise_wave.hpp"

namespace hibana {
namespace {

constexpr float full_height = 480; // the picture that sizes in pixels are taken to be meant for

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

bool Thumbnail::update_scene(SceneRenderer& renderer, const Area& area, Deadline deadline) {
    if (!player_) {
        player_ = std::make_unique<Player>(&worker_, &worker_);
        player_->set_effect(effect_, build_);
        player_->seek(effect_.preview.poster_time);
    }
    if (area.hovered) player_->advance(ImGui::GetIO().DeltaTime);
    else if (player_->time() != effect_.preview.poster_time) player_->seek(effect_.preview.poster_time);
    player_->work(deadline);
    if (!player_->settled()) return false;

    const glm::ivec2 size = pixels_of(area.box);
    if (!scene_.update(renderer, *player_, {effect_.preview, size, static_cast<float>(size.y) / full_height}, deadline))
        return false;
    if (!area.hovered) player_.reset();
    return !area.hovered;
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

bool Thumbnail::draw(SceneRenderer& renderer, const Area& area, Deadline deadline) {
    if (!ImGui::IsRectVisible(area.box.min, area.box.max)) return false;
    fill_box(area.box, palette::canvas, 5);
    if (effect_.emitters.empty() && effect_.fields.empty()) {
        if (!effect_.waves.empty()) draw_wave(effect_.waves.front(), area.box);
        return false;
    }
    const bool plays = area.hovered && !effect_.emitters.empty();
    if (plays || (!finished_ && std::chrono::steady_clock::now() < deadline))
        finished_ =
            effect_.emitters.empty() ? update_plane(area.box, deadline) : update_scene(renderer, area, deadline);
    scene_.draw(area.box, 5);
    picture_.draw(area.box, 5);
    if (player_ && !player_->activity().name.empty()) {
        const Box bar = area.box.inset(8, area.box.height() - 11, 8, 8);
        fill_box({bar.min, bar.at(std::min(player_->activity().progress, 1.0f), 1)}, palette::accent, 2);
    }
    if (area.hovered) ImGui::GetWindowDrawList()->AddRect(area.box.min, area.box.max, palette::accent, 5);
    return !finished_;
}

} // namespace hibana
