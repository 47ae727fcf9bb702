// A picture of a player's instance. One that may be slow to draw is drawn on the player's worker, in a context of
// its own, and the last picture stays on show meanwhile.
#pragma once

#include "app/editor/widgets/picture.hpp"
#include "app/preview/player.hpp"
#include "app/preview/scene_renderer.hpp"

namespace hibana {

// All that a picture depends on besides the instance.
struct SceneFrame {
    PreviewDesc preview;
    glm::ivec2 size{0, 0};
    float pixel_scale = 1;
    std::vector<std::pair<std::string, bool>> visible; // by emitter
    std::optional<EffectMode> grid;
    bool overdraw = false;

    bool operator==(const SceneFrame&) const = default;
};

class SceneView {
public:
    // The pictures that the editor keeps in its one SceneRenderer. Thumbnails share theirs.
    enum Slot : uint8_t { present_slot, saved_slot, thumbnail_slot };

    explicit SceneView(Slot slot) : slot_(slot) {}

    // Draws anew if anything has changed and the instance is free. True when the picture is up to date.
    bool update(SceneRenderer& renderer, Player& player, const SceneFrame& frame, Deadline deadline);

    void draw(const Box& box, float rounding = 0) const;
    const std::string& error() const { return error_; }

private:
    struct Job;

    void collect_job();

    Slot slot_;
    SceneFrame frame_;
    uint64_t revision_ = 0;
    std::shared_ptr<Job> job_;
    bool has_headless_context_ = true; // until making one has failed
    uint32_t texture_ = 0;             // the renderer's; 0 when picture_ is the one to show
    Picture picture_;
    std::string error_;
};

} // namespace hibana
