#pragma once

#include "app/export/common/export.hpp"

#include <chrono>
#include <future>
#include <memory>

namespace hibana {

// Runs one piece of work at a time on a thread of its own, for a caller that polls once a frame.
template <class Result>
class BackgroundExport {
public:
    struct Outcome {
        Result result;
        std::string error; // empty on success
        bool cancelled = false;
    };

    ~BackgroundExport() { cancel(); } // and then the future waits for the thread

    // Only while not running. The pool must outlive this object.
    void start(ThreadPool& pool, BuildOptions build, std::function<Result(const ExportJob&)> work) {
        progress_ = std::make_unique<Progress>();
        build.host = pool.host();
        future_ =
            std::async(std::launch::async, attempt, std::move(work), ExportJob{pool, *progress_, std::move(build)});
    }

    bool running() const { return future_.valid(); }
    float fraction() const { return progress_ ? progress_->fraction() : 0; }

    void cancel() {
        if (progress_) progress_->cancel();
    }

    // The outcome, once, when the work is over.
    std::optional<Outcome> poll() {
        if (!running() || future_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return std::nullopt;
        return future_.get();
    }

private:
    static Outcome attempt(const std::function<Result(const ExportJob&)>& work, const ExportJob& job) {
        try {
            return {.result = work(job)};
        } catch (const Cancelled&) {
            return {.cancelled = true};
        } catch (const std::bad_alloc&) {
            return {.error = "there is not enough memory for this"};
        } catch (const std::exception& error) {
            return {.error = error.what()};
        }
    }

    std::unique_ptr<Progress> progress_;
    std::future<Outcome> future_;
};

} // namespace hibana
