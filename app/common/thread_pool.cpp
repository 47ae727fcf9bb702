#include "app/common/thread_pool.hpp"

#include "app/platform/process.hpp"

#include <algorithm>
#include <atomic>
#include <exception>

namespace hibana {

struct ThreadPool::Loop {
    uint32_t count;
    hibana_task task;
    void* data;
    std::atomic<uint64_t> next = 0;
    unsigned helpers = 0; // guarded by the pool's mutex

    void work() {
        for (uint64_t i = next++; i < count; i = next++) task(data, static_cast<uint32_t>(i));
    }
};

ThreadPool::ThreadPool(unsigned threads) {
    if (threads == 0) threads = usable_processors();
    try {
        while (size() < threads) workers_.emplace_back([this] { serve(); });
    } catch (const std::system_error&) {
        // The system allows no more threads. Results do not depend on their number.
    }
}

ThreadPool::~ThreadPool() {
    {
        const std::lock_guard lock(mutex_);
        stopping_ = true;
    }
    work_posted_.notify_all();
    for (std::thread& worker : workers_) worker.join();
}

Host ThreadPool::host() {
    Host host{{.struct_size = sizeof(hibana_host), .user = this}};
    if (!workers_.empty())
        host.calls.parallel_for = [](void* pool, uint32_t count, hibana_task task, void* data) {
            static_cast<ThreadPool*>(pool)->run(count, task, data);
        };
    return host;
}

void ThreadPool::for_each(uint32_t count, const std::function<void(uint32_t)>& task) {
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
    host().for_each(count, [&](uint32_t index) {
        try {
            if (!failed) task(index);
        } catch (...) {
            if (!failed.exchange(true)) failure = std::current_exception();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

void ThreadPool::run(uint32_t count, hibana_task task, void* data) {
    Loop loop{count, task, data};
    std::unique_lock lock(mutex_);
    loops_.push_back(&loop);
    lock.unlock();
    work_posted_.notify_all();

    loop.work();

    lock.lock();
    std::erase(loops_, &loop);
    helper_left_.wait(lock, [&] { return loop.helpers == 0; });
}

void ThreadPool::serve() {
    std::unique_lock lock(mutex_);
    while (true) {
        work_posted_.wait(lock, [this] { return stopping_ || !loops_.empty(); });
        if (stopping_) return;
        Loop* loop = loops_.back(); // the newest is the likeliest to be a frame that someone waits for
        ++loop->helpers;
        lock.unlock();
        loop->work();
        lock.lock();
        std::erase(loops_, loop);
        if (--loop->helpers == 0) helper_left_.notify_all();
    }
}

} // namespace hibana
