#include "app/export/bake/bake_frames.hpp"

#include "app/export/bake/bake_framing.hpp"
#include "app/export/bake/bake_loop.hpp"
#include "app/export/bake/frame_pixels.hpp"
#include "app/preview/headless_context.hpp"
#include "app/preview/pixel_grid.hpp"
#include "core/draw/camera.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hibana {
namespace {

// One go at drawing all the frames through one shot.
class Take {
public:
    Take(const BakePlan& plan, const BakeSettings& settings, SceneRenderer& renderer, const Shot& shot,
         const ExportJob& job)
        : plan_(plan), settings_(settings), renderer_(renderer), shot_(shot), job_(job), player_(plan, job),
          opaque_(settings.chosen_alpha() == BakeAlpha::opaque),
          supersample_(plan.desc.preview.pixels_per_unit > 0 ? 1 : settings.supersample) {}

    // Gives up at the first frame that is clipped, unless there is no wider shot to try.
    std::optional<BakedFrames> record(bool last_chance) {
        BakedFrames baked{.pivot = shot_.pivot()};
        bool clipped = false, seen = false;
        for (uint32_t i = 0; i < plan_.frames; ++i) {
            job_.report(static_cast<double>(i) / plan_.frames);
            player_.show(plan_.time_of(i));
            const Image& frame = baked.frames.emplace_back(draw(supersample_, !opaque_));
            const bool watch_edges = settings_.framing == Framing::automatic;
            if (!watch_edges && seen) continue;
            const Image layer = opaque_ ? draw(1, true) : frame;
            seen = seen || !is_blank(layer);
            clipped = clipped || (watch_edges && touches_edge(layer));
            if (clipped && !last_chance) return std::nullopt;
        }
        if (clipped)
            baked.warnings.emplace_back("the effect is cut at the edge of the frames; zoom out to keep all of it");
        if (!seen) baked.warnings.emplace_back("nothing shows in any frame; check the start and the duration");
        if (settings_.loop) check_loop(baked);
        check_pixel_grid(baked);
        return baked;
    }

private:
    Image draw(uint32_t supersample, bool transparent) {
        const SceneOptions options{.width = static_cast<int>(settings_.width * supersample),
                                   .height = static_cast<int>(settings_.height * supersample),
                                   .transparent = transparent,
                                   .pixel_scale = static_cast<float>(supersample)};
        return downsample(draw_shot(renderer_, player_, plan_.desc.preview, shot_, options), supersample);
    }

    void check_pixel_grid(BakedFrames& baked) const {
        const glm::ivec2 frame(settings_.width, settings_.height);
        const PixelGrid grid = pixel_grid(plan_.desc.preview, view_matrix(shot_.camera), shot_.projection, frame);
        if (grid.cell > 0 && !grid.shows())
            baked.warnings.push_back(
                fmt::format("the frames are too small for the pixel grid, so pixels are lost; make them about {}x{}",
                            std::ceil(frame.x / grid.cell), std::ceil(frame.y / grid.cell)));
    }

    void check_loop(BakedFrames& baked) {
        player_.show(plan_.time_of(plan_.frames));
        const int difference = largest_difference(draw(supersample_, !opaque_), baked.frames.front());
        baked.loops = difference <= rounding_between_laps(plan_.desc);
        if (baked.loops) return;
        std::string remedy = "particles that live for minutes keep moving or changing; shorten their lives";
        for (const EmitterDesc& emitter : plan_.desc.emitters)
            if (!emitter.is_group() && !is_lasting(emitter) &&
                player_.instance().stats(emitter.name.c_str()).dropped > 0)
                remedy = "raise the capacity of the emitter " + in_quotes(emitter.name) + ", which is full";
        baked.warnings.push_back(
            fmt::format("the loop is not exact: the frame after the last differs from the first by up to {}/255; {}",
                        difference, remedy));
    }

    const BakePlan& plan_;
    const BakeSettings& settings_;
    SceneRenderer& renderer_;
    const Shot& shot_;
    ExportJob job_;
    BakePlayer player_;
    bool opaque_;
    uint32_t supersample_; // none for pixel art, whose colours must not mix
};

void warn_of_lost_blending(const EffectDesc& desc, BakeAlpha alpha, std::vector<std::string>& warnings) {
    const auto warn_of = [&](Blend blend, const char* text) {
        const auto found = std::find_if(desc.emitters.begin(), desc.emitters.end(), [&](const EmitterDesc& emitter) {
            return emitter.enabled && emitter.blend == blend && emitter.draw != DrawAs::none;
        });
        if (found != desc.emitters.end()) warnings.push_back("the emitter " + in_quotes(found->name) + text);
    };
    if (alpha != BakeAlpha::opaque)
        warn_of(Blend::multiply, " multiplies, and a transparent frame can keep its darkening but not its tint");
    if (alpha == BakeAlpha::straight)
        warn_of(Blend::additive, " is additive, which straight alpha gets right over black only; its glow will "
                                 "dim bright backgrounds, as premultiplied alpha would not");
}

} // namespace

BakedFrames bake_frames(const BakePlan& plan, const BakeSettings& settings, const ExportJob& job) {
    const HeadlessContext context;
    SceneRenderer renderer(HeadlessContext::loader());
    const double framing_share = settings.framing == Framing::automatic ? 0.25 : 0;
    const std::vector<Shot> shots = find_shots(plan, settings, renderer, job.part(0, framing_share));

    std::optional<BakedFrames> baked;
    for (size_t i = 0; !baked; ++i)
        baked = Take(plan, settings, renderer, shots[i], job.part(framing_share, 1)).record(i + 1 == shots.size());

    warn_of_lost_blending(plan.desc, settings.chosen_alpha(), baked->warnings);
    if (settings.chosen_alpha() == BakeAlpha::straight)
        job.pool.for_each(plan.frames, [&](uint32_t i) {
            job.report(1);
            straighten(baked->frames[i]);
        });
    return std::move(*baked);
}

} // namespace hibana
