#pragma once

#include "core/base/host.hpp"

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hibana {

// The caller always works on its own loop, so any number of threads may call at once, tasks may start
// loops of their own, and a long export cannot hold up a frame.
class ThreadPool {
public:
    // `threads` counts the caller; 0 means one for each processor that this program may use.
    explicit ThreadPool(unsigned threads = 0);
    ~ThreadPool();

    unsigned size() const { return static_cast<unsigned>(workers_.size()) + 1; }

    // The pool must outlive whatever is given this.
    Host host();

    // Runs task(i) for each i below count. The first exception skips what has not begun, and is rethrown.
    void for_each(uint32_t count, const std::function<void(uint32_t)>& task);

private:
    struct Loop;

    void run(uint32_t count, hibana_task task, void* data);
    void serve();

    std::mutex mutex_;
    std::condition_variable work_posted_;
    std::condition_variable helper_left_;
    std::vector<Loop*> loops_;
    bool stopping_ = false;
    std::vector<std::thread> workers_;
};

} // namespace hibana
