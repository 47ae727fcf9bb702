#include "app/preview/player.hpp"

#include "core/api/handles.hpp"
#include "core/load/scenery.hpp"

#include "core/platform/assert.hpp"

#include <algorithm>
#include <utility>

namespace hibana {
namespace {

using namespace std::chrono_literals;

constexpr double longest_frame = 0.25;
constexpr double longest_run = 600; // bounds the replay that an edit or a seek can need
constexpr double rest_after_end = 0.4;

constexpr auto job_grace = 15ms; // a job looks at the clock between steps, and so ends a little late
constexpr auto long_job = 200ms; // while catching up, the picture and the progress are renewed this often

// A younger load is left to finish, or a drag could supersede every load and never show a result.
constexpr auto load_worth_abandoning = 200ms;

std::future<void> run_on(Worker* worker, const std::function<void()>& job) {
    if (worker) return worker->run(job);
    std::packaged_task<void()> task(job);
    task();
    return task.get_future();
}

bool ends_by(const std::future<void>& job, Deadline deadline) {
    return job.wait_until(deadline) == std::future_status::ready;
}

uint64_t count_texture_pixels(const Effect& effect) {
    uint64_t pixels = 0;
    hibana_texture_info info;
    for (uint32_t i = 0;
         hibana_texture_describe(hibana_effect_texture(effect.get(), i), &info, sizeof info) == HIBANA_OK; ++i)
        pixels += uint64_t{info.width} * info.height;
    return pixels;
}

} // namespace

struct Player::Load {
    EffectDesc desc;
    BuildOptions options;
    BuiltEffect built;
    SourceOutlines outlines;
    Deadline started;
    std::atomic<float> progress = 0;
    std::atomic<bool> abandoned = false;

    void run() {
        if (abandoned) return;
        options.progress = [this](double share) {
            progress = static_cast<float>(share);
            return !abandoned;
        };
        built = build_effect(desc, options);
        if (built.effect) outlines = hibana::source_outlines(built.effect);
    }
};

void Player::clear() {
    if (load_) load_->abandoned = true;
    shared_->interrupted = true;
    // Freeing a large instance takes time too.
    run_on(simulator_, [old = std::exchange(shared_, std::make_shared<Shared>())] { old->playback = {}; });
    next_load_ = load_ = loaded_ = nullptr;
    job_ = {};
    status_ = {};
    problems_.clear();
    has_effect_ = false;
    texture_pixels_ = 0;
    source_outlines_.clear();
    image_fields_.clear();
    ++revision_;
    seek(0);
}

void Player::set_effect(const EffectDesc& desc, const BuildOptions& options) {
    next_load_ = std::make_shared<Load>();
    next_load_->desc = with_scenery(desc);
    next_load_->options = options;
    duration_ = desc.preview.duration;
}

void Player::seek(double time) {
    time = std::clamp(time, 0.0, std::max(longest_run, duration_));
    if (time != time_) shared_->interrupted = true;
    time_ = time;
    owed_seconds_ = idle_seconds_ = 0;
    seek_pending_ = seeking_ = true;
}

void Player::set_distance(float distance) { distance_pending_ |= std::exchange(distance_, distance) != distance; }

void Player::advance(double seconds) {
    if (!playing || seeking_ || status_.time < 0) return;
    owed_seconds_ = std::clamp(owed_seconds_ + seconds, 0.0, longest_frame);
    if (status_.time != time_) return;
    const double step = std::exchange(owed_seconds_, 0) * speed;
    idle_seconds_ = stats().over ? idle_seconds_ + step : 0;
    const double next = time_ + step;
    if (looping) {
        if (next > loop.max || next < loop.min) return seek(loop.min);
    } else if (idle_seconds_ > rest_after_end || next > std::max(longest_run, duration_)) {
        return seek(0);
    }
    time_ = next;
}

bool Player::is_behind() const {
    return has_effect_ && (loaded_ || seek_pending_ || distance_pending_ || status_.replaying || status_.time != time_);
}

Player::Activity Player::activity() const {
    if (load_) return {"Loading", load_->progress};
    if (has_effect_ && status_.prewarming) return {"Prewarming", status_.progress};
    if (has_effect_ && (seeking_ || status_.replaying)) return {"Simulating", status_.progress};
    return {};
}

void Player::work(Deadline deadline) {
    work_on_load(deadline);
    if (job_.valid()) {
        // After a late simulation the instance stays free for the rest of this frame, so that it gets drawn.
        if (!finish_job(deadline) || job_simulates_) return;
    }
    if (!is_behind()) return;
    start_simulating(deadline);
    finish_job(deadline == Deadline::max() ? deadline : deadline + job_grace);
}

void Player::work_on_load(Deadline deadline) {
    const Deadline now = std::chrono::steady_clock::now();
    if (load_ && next_load_ && now - load_->started > load_worth_abandoning) load_->abandoned = true;
    if (!load_ && next_load_) {
        load_ = std::exchange(next_load_, nullptr);
        load_->started = now;
        load_job_ = run_on(loader_, [load = load_] { load->run(); });
        ends_by(load_job_, deadline);
    }
    if (!load_ || !ends_by(load_job_, now)) return;
    load_job_.get();
    const std::shared_ptr<Load> done = std::exchange(load_, nullptr);
    if (done->abandoned) return;
    problems_ = done->built.problems;
    if (!done->built.effect) return;
    loaded_ = done;
    has_effect_ = true;
    texture_pixels_ = count_texture_pixels(done->built.effect);
    source_outlines_ = std::move(done->outlines);
    image_fields_.clear();
    for (const FieldDesc& field : done->built.effect.get()->asset().program.desc.fields)
        if (field.pixels) image_fields_.push_back(field);
    shared_->interrupted = true;
}

void Player::start_simulating(Deadline deadline) {
    // Once a frame's share has proved too little, and nothing moves meanwhile, the worker need not pause for frames.
    const bool stalled = !loaded_ && !seek_pending_ && (seeking_ || status_.time < 0 || !playing);
    const Deadline until = simulator_ && stalled ? std::chrono::steady_clock::now() + long_job : deadline;
    const Playback::Goal goal{time_, std::exchange(seek_pending_, false), playing ? longest_frame * speed + 1e-6 : -1,
                              distance_};
    distance_pending_ = false;
    shared_->interrupted = false;
    job_simulates_ = true;
    job_ = run_on(simulator_, [shared = shared_, load = std::exchange(loaded_, nullptr), goal, until] {
        if (load) shared->playback.set_effect(std::move(load->desc), std::move(load->built.effect), goal.play_on >= 0);
        shared->playback.work(goal, [&] { return shared->interrupted || std::chrono::steady_clock::now() >= until; });
    });
}

bool Player::finish_job(Deadline deadline) {
    if (!ends_by(job_, deadline)) return false;
    job_.get();
    if (!job_simulates_) return true;
    status_ = shared_->playback.status();
    seeking_ &= seek_pending_ || status_.time != time_;
    ++revision_;
    return true;
}

void Player::lend_instance(std::function<void(Instance&)> job, Deadline deadline) {
    HIBANA_ASSERT(!job_.valid());
    job_simulates_ = false;
    job_ = run_on(simulator_, [shared = shared_, job = std::move(job)] { job(shared->playback.instance()); });
    finish_job(deadline);
}

} // namespace hibana
