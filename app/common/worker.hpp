#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>

namespace hibana {

// One thread that runs jobs in the order given. Dropping a job's future does not wait for it, so a job must own
// all that it uses.
class Worker {
public:
    Worker();
    ~Worker(); // waits for the job that is running, and drops the rest

    std::future<void> run(std::function<void()> job);

private:
    void serve();

    std::mutex mutex_;
    std::condition_variable job_posted_;
    std::deque<std::packaged_task<void()>> jobs_;
    bool stopping_ = false;
    std::thread thread_;
};

} // namespace hibana
