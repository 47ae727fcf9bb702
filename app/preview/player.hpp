// The timeline's transport: plays, loops and seeks an effect without ever holding up a frame.
#pragma once

#include "app/common/deadline.hpp"
#include "core/api/effect_builder.hpp"

#include <map>

namespace hibana {

class Player {
public:
    static constexpr double frame_seconds = 1.0 / 60;

    bool playing = true;
    double speed = 1;
    bool looping = false;
    Interval loop{0, 5};

    // While playing, the living particles carry on. While paused, the same moment is worked out afresh,
    // and the old particles stand in until then. After an error the last effect stays.
    Problems set_effect(const EffectDesc& desc, const BuildOptions& options);

    void seek(double time);

    // Moves the playhead by so much wall time. Outside a loop, an effect that has ended starts again.
    void advance(double seconds);

    // Simulates towards the playhead: at least one step, and then until the deadline.
    void work(Deadline deadline);
    bool settled() const { return !replay_.instance && (shown_.time == time_ || !shown_.instance); }

    double time() const { return time_; }
    Instance& instance() { return shown_.instance; }
    const Instance& instance() const { return shown_.instance; }

    // Of instance(). Counting goes through every particle, so it is done once for each revision.
    struct Stats {
        double clock = 0; // what fields and waves are sampled at
        uint32_t alive = 0;
        bool over = false; // particles were born, and no more will be seen
        std::map<std::string, hibana_stats> emitters;
    };
    const Stats& stats() const { return stats_; }

    // Changes whenever instance() may look different.
    uint64_t revision() const { return revision_; }
    size_t checkpoint_count() const { return checkpoints_.size(); }

private:
    struct Track {
        Instance instance;
        double time = -1;  // negative before the first update
        bool exact = true; // no edit has come since the start, so it is what a game would show
    };

    bool catch_up(Track& track, Deadline deadline);
    void save_checkpoint(const Track& track);
    void update_stats();

    EffectDesc desc_;
    Effect effect_;
    Track shown_;
    Track replay_; // takes the place of shown_ when it reaches the playhead
    double time_ = 0;
    double idle_seconds_ = 0;
    uint64_t revision_ = 0;
    Stats stats_;

    std::map<double, std::vector<std::byte>> checkpoints_;
    double checkpoint_interval_ = 0.5;
};

} // namespace hibana
