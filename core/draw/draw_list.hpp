// Gathers instances into batches: one for each emitter of each effect, however many instances play it, or else
// as a scene has ordered them.
#pragma once

#include "core/assets/asset.hpp"
#include "core/draw/batcher.hpp"

#include <memory>
#include <optional>

namespace hibana {

class BatchList {
public:
    explicit BatchList(const Host& host) : host_(host) {}

    void clear();

    // The simulation must stay as it is until build() returns.
    void add(const std::shared_ptr<const Asset>& asset, const Simulation& simulation);

    // In place of add(): one emitter or trail of one instance, after those before it. It shares their batch unless it
    // starts one, and must then be of the same Batcher::kind. Its asset must be kept alive.
    void add_piece(const Batcher& batcher, const Simulation& simulation, bool starts_batch);
    void keep_alive(const std::shared_ptr<const Asset>& asset) { group_of(asset); }

    // False when a batch would be too large to count. `towards_camera` is the view's z axis. Without `threads` it
    // uses those of its own host.
    bool build(const std::optional<glm::vec3>& towards_camera, const Host* threads = nullptr);

    std::span<const hibana_batch> batches() const { return batches_; }

private:
    struct Playing {
        const Simulation* simulation;
        float hue_shift;
        uint32_t position; // among the effect's instances
    };

    struct EffectInstances {
        std::shared_ptr<const Asset> asset; // keeps the batches' textures, meshes and materials alive
        std::vector<Playing> instances;
    };

    // What one Batcher::append writes: an emitter of one instance, or of several that look alike.
    struct Piece {
        const Batcher* batcher;
        size_t first_emitter, end_emitter;
        uint32_t end = 0; // of its entries, once filled
        float hue_shift = 0;
    };

    // Pieces that share arrays. They make one batch, or several where their hues differ.
    struct Plan {
        size_t first_piece, end_piece;
        uint64_t entries = 0;
        Batcher::Needs needs;
        size_t first_batch = 0;
        bool hues_can_differ = false;
        bool splits_itself = false; // among threads, so it must not be run on one
        OpenBatch open;
        float* spare = nullptr; // for sorting; null for a batch that keeps its order
        size_t scratch_at = 0;
    };

    EffectInstances& group_of(const std::shared_ptr<const Asset>& asset);
    void add_effects();
    bool joins_last_piece(const Batcher& batcher, const PlayingEmitter& added) const;
    ArrayArena lay_out(bool may_sort);
    void fill(Plan& plan, const std::optional<glm::vec3>& towards_camera);

    template <class Visit>
    void for_each_batch(const Plan& plan, const Visit& visit) const;

    Host host_;
    std::vector<EffectInstances> effects_; // the first effect_count_ are in use; the rest keep their memory
    size_t effect_count_ = 0;
    size_t last_effect_ = 0;
    std::vector<PlayingEmitter> emitters_;
    std::vector<Piece> pieces_;
    std::vector<Plan> plans_;
    std::vector<hibana_batch> batches_;
    Block arrays_;
    Block sort_scratch_;
};

} // namespace hibana
