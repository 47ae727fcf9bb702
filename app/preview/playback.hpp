// Brings an instance to any moment of an effect, in small steps and from checkpoints. Player drives it.
#pragma once

#include "core/api/effect_builder.hpp"

#include <functional>
#include <map>

namespace hibana {

class Playback {
public:
    // Counting goes through every particle, so it is done once after each step towards a goal.
    struct Stats {
        double clock = 0; // what fields and waves are sampled at
        uint32_t alive = 0;
        bool over = false; // particles were born, and no more will be seen
        std::map<std::string, hibana_stats> emitters;
    };

    struct Status {
        double time = -1;       // of instance(); negative before its first update
        bool replaying = false; // instance() stands in for one that is being worked out afresh
        bool prewarming = false;
        float progress = 0; // of the prewarm, or else of the way to the goal
        size_t checkpoints = 0;
        Stats stats;
    };

    struct Goal {
        double time = 0;
        bool exact = false;  // must show what a game would, and so forget particles from before an edit
        double play_on = -1; // how far a stand-in may play on by itself; negative while paused
        float distance = 0;  // from the camera, for LOD
    };

    // While playing, the living particles carry on. While paused, the same moment is worked out afresh, and the old
    // particles stand in until then.
    void set_effect(EffectDesc desc, Effect effect, bool playing);

    // Takes at least one step, and then more until the goal is reached or `should_stop` says so.
    void work(const Goal& goal, const std::function<bool()>& should_stop);

    Instance& instance() { return shown_.instance; }
    const Status& status() const { return status_; }

private:
    struct Track {
        Instance instance;
        double time = -1;
        bool exact = true; // no edit has come since the start
    };

    bool catch_up(Track& track, double time, const std::function<bool()>& should_stop);
    bool prewarm(Instance& instance, const std::function<bool()>& should_stop);
    void rewind(Track& track, double time);
    void save_checkpoint(const Track& track);
    void change_distance(const Goal& goal);
    void count();

    EffectDesc desc_;
    Effect effect_;
    float distance_ = 0;
    Track shown_;
    Track replay_; // takes the place of shown_ when it reaches the goal
    Status status_;

    std::map<double, std::vector<std::byte>> checkpoints_;
    double checkpoint_interval_ = 0.5;
};

} // namespace hibana
