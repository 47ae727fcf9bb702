#include "app/common/worker.hpp"

namespace hibana {

Worker::Worker() : thread_([this] { serve(); }) {}

Worker::~Worker() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    job_posted_.notify_one();
    thread_.join();
}

std::future<void> Worker::run(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    job_posted_.notify_one();
    return jobs_.emplace_back(std::move(job)).get_future();
}

void Worker::serve() {
    for (;;) {
        std::unique_lock lock(mutex_);
        job_posted_.wait(lock, [this] { return stopping_ || !jobs_.empty(); });
        if (stopping_) return;
        std::packaged_task<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        lock.unlock();
        job();
    }
}

} // namespace hibana
