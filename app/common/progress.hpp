#pragma once

#include <atomic>
#include <exception>

namespace hibana {

// Thrown out of a job that was cancelled. Unwinding discards its OutputFiles.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

// Shared between a long job and whoever watches it, on any threads.
class Progress {
public:
    // For the job: says how far it is, from 0 to 1. Throws Cancelled once cancel() was called.
    void report(double fraction) {
        fraction_ = static_cast<float>(fraction);
        if (cancelled_) throw Cancelled();
    }

    float fraction() const { return fraction_; }
    void cancel() { cancelled_ = true; }
    bool cancelled() const { return cancelled_; }

private:
    std::atomic<float> fraction_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace hibana
