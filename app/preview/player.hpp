// The timeline's transport: plays, loops and seeks an effect. Loading and simulating run on workers, and a frame
// waits for them only briefly, so a light effect is up to date in every frame and a heavy one holds up none.
#pragma once

#include "app/common/deadline.hpp"
#include "app/common/worker.hpp"
#include "app/preview/playback.hpp"
#include "app/preview/source_outline.hpp"

#include <atomic>

namespace hibana {

class Player {
public:
    static constexpr double frame_seconds = 1.0 / 60;

    // The workers must outlive this. Without them, each job is done at once on the calling thread.
    explicit Player(Worker* loader = nullptr, Worker* simulator = nullptr) : loader_(loader), simulator_(simulator) {}
    ~Player() { clear(); }
    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    bool playing = true;
    double speed = 1;
    bool looping = false;
    Interval loop{0, 5};

    // Forgets the effect, abandons the jobs under way, and returns to time 0.
    void clear();

    // work() loads it. The last effect plays on until then, and stays if there is an error.
    void set_effect(const EffectDesc& desc, const BuildOptions& options);
    bool loading() const { return load_ || next_load_; }
    const Problems& problems() const { return problems_; } // of the last load

    void seek(double time);

    // From the camera, by which the effect's LOD thins it. 0 shows it whole.
    void set_distance(float distance);

    // Moves the playhead by so much wall time. Outside a loop, an effect that has ended starts again.
    void advance(double seconds);

    // Loads, and simulates towards the playhead. Returns soon after the deadline, done or not.
    void work(Deadline deadline);
    bool settled() const { return !loading() && !job_.valid() && !is_behind(); }

    // What the player is waiting for.
    struct Activity {
        std::string_view name; // empty for nothing
        float progress = 0;
    };
    Activity activity() const;

    double time() const { return time_; }
    const Playback::Stats& stats() const { return status_.stats; }
    uint64_t texture_pixels() const { return texture_pixels_; }
    const SourceOutlines& source_outlines() const { return source_outlines_; }
    const std::vector<FieldDesc>& image_fields() const { return image_fields_; } // those that have pixels
    size_t checkpoint_count() const { return status_.checkpoints; }

    // Changes whenever the instance may look different.
    uint64_t revision() const { return revision_; }

    // Null while a job is using it.
    Instance* instance() { return job_.valid() ? nullptr : &shared_->playback.instance(); }

    // Runs a job of the caller's on the simulator, and waits for it until the deadline. Needs instance().
    void lend_instance(std::function<void(Instance&)> job, Deadline deadline);

private:
    struct Load;
    struct Shared {
        Playback playback;
        std::atomic<bool> interrupted = false; // the goal has changed, so a long job should return
    };

    bool is_behind() const;
    void work_on_load(Deadline deadline);
    void start_simulating(Deadline deadline);
    bool finish_job(Deadline deadline);

    Worker* loader_;
    Worker* simulator_;
    std::shared_ptr<Shared> shared_ = std::make_shared<Shared>();
    std::future<void> job_; // valid while the simulator has shared_->playback
    bool job_simulates_ = false;
    Playback::Status status_; // as of the last job

    std::shared_ptr<Load> next_load_; // waits for load_
    std::shared_ptr<Load> load_;
    std::future<void> load_job_;
    std::shared_ptr<Load> loaded_; // not yet given to the playback
    Problems problems_;
    bool has_effect_ = false;
    double duration_ = 0;
    uint64_t texture_pixels_ = 0;
    SourceOutlines source_outlines_;
    std::vector<FieldDesc> image_fields_;

    double time_ = 0;
    bool seek_pending_ = false; // the playback has not heard of it yet
    bool seeking_ = false;      // the playback has not arrived yet
    float distance_ = 0;
    bool distance_pending_ = false;
    double owed_seconds_ = 0; // wall time that passed during a slow frame's job
    double idle_seconds_ = 0;
    uint64_t revision_ = 0;
};

} // namespace hibana
