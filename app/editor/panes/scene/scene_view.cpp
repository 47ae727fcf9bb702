#include "app/editor/panes/scene/scene_view.hpp"

#include "app/editor/panes/scene/viewport.hpp"
#include "app/editor/widgets/plot.hpp"
#include "app/preview/gl.hpp"
#include "app/preview/headless_context.hpp"

#include <glm/common.hpp>

namespace hibana {
namespace {

// A graphics card draws this much within a frame. A software driver may take seconds over a few large sprites.
constexpr uint32_t most_direct_particles = 500'000;
constexpr uint64_t most_direct_texture_pixels = 4 << 20;

// On the ground, or in the xy plane of a 2D effect. Lines fade with distance from the middle.
std::vector<SceneLine> grid_lines(const PreviewDesc& preview, bool flat) {
    constexpr int reach = 10;
    const auto step = static_cast<float>(tick_step(view_height(preview.camera), 1, 0.09f));
    const Color& under = preview.ground.show ? preview.ground.color : preview.background;
    const float grey = under.r + under.g + under.b > 1.8f ? 0 : 1;
    const glm::vec3 target = preview.camera.target / step;
    const glm::ivec2 middle = glm::round(glm::vec2(target.x, flat ? target.y : target.z));
    const auto point = [&](glm::ivec2 at) {
        const glm::vec2 place = glm::vec2(at + middle) * step;
        return flat ? glm::vec3(place, 0) : glm::vec3(place.x, preview.ground.height, place.y);
    };
    std::vector<SceneLine> lines;
    for (int line = -reach; line <= reach; ++line) {
        for (int piece = -reach; piece < reach; ++piece) {
            const float fade = 1 - std::hypot(static_cast<float>(line), static_cast<float>(piece) + 0.5f) / reach;
            if (fade <= 0) continue;
            const auto color = [&](bool is_axis) { return Color{grey, grey, grey, fade * (is_axis ? 0.3f : 0.13f)}; };
            lines.push_back({point({line, piece}), point({line, piece + 1}), color(line + middle.x == 0)});
            lines.push_back({point({piece, line}), point({piece + 1, line}), color(line + middle.y == 0)});
        }
    }
    return lines;
}

std::string render_frame(SceneRenderer& renderer, Instance& instance, const SceneFrame& frame, int slot) {
    for (const auto& [emitter, visible] : frame.visible) instance.set_visible(emitter.c_str(), visible);
    const auto lines =
        frame.grid ? grid_lines(frame.preview, frame.grid == EffectMode::flat) : std::vector<SceneLine>();
    return renderer.draw(instance, frame.preview,
                         {.width = frame.size.x,
                          .height = frame.size.y,
                          .overdraw = frame.overdraw,
                          .pixel_scale = frame.pixel_scale,
                          .lines = lines,
                          .slot = slot});
}

// Made on first use, and destroyed as the thread ends. Throws std::runtime_error.
SceneRenderer& renderer_of_this_thread() {
    thread_local const HeadlessContext context;
    thread_local SceneRenderer renderer(HeadlessContext::loader());
    return renderer;
}

} // namespace

struct SceneView::Job {
    Image image;
    std::string error;
    bool has_context = true;
    std::atomic<bool> done = false;
};

bool SceneView::update(SceneRenderer& renderer, Player& player, const SceneFrame& frame, Deadline deadline) {
    collect_job();
    if (frame_ == frame && revision_ == player.revision()) return !job_;
    Instance* instance = player.instance();
    if (!instance) return false;
    frame_ = frame;
    revision_ = player.revision();

    const bool may_be_slow = gl_draws_in_software() || player.stats().alive > most_direct_particles ||
                             player.texture_pixels() > most_direct_texture_pixels;
    if (!may_be_slow || !has_headless_context_) {
        job_.reset();
        error_ = render_frame(renderer, *instance, frame, slot_);
        note_new_pixels();
        if (slot_ == thumbnail_slot) picture_.upload(renderer.read(slot_));
        else texture_ = renderer.texture(slot_);
        return true;
    }

    job_ = std::make_shared<Job>();
    player.lend_instance(
        [job = job_, frame](Instance& lent) {
            try {
                job->error = render_frame(renderer_of_this_thread(), lent, frame, 0);
                job->image = renderer_of_this_thread().read();
            } catch (const std::runtime_error&) {
                job->has_context = false;
            }
            job->done = true;
        },
        deadline);
    collect_job();
    return !job_ && has_headless_context_;
}

void SceneView::collect_job() {
    if (!job_ || !job_->done) return;
    const std::shared_ptr<Job> job = std::exchange(job_, nullptr);
    has_headless_context_ = job->has_context;
    if (!has_headless_context_) frame_ = {};
    error_ = job->error;
    picture_.upload(job->image);
    texture_ = 0;
}

void SceneView::draw(const Box& box, float rounding) const {
    if (texture_ == 0) picture_.draw(box, rounding);
    else ImGui::GetWindowDrawList()->AddImage(texture_id(texture_), box.min, box.max, {0, 1}, {1, 0});
}

} // namespace hibana
