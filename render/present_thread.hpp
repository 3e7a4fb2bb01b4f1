#pragma once

#include "core/base/clock.hpp"

#include <condition_variable>
#include <future>
#include <thread>

namespace handscope::render {

/// Runs one call at a time on a thread of its own. On Wayland, presenting blocks for as long as the window is hidden.
class PresentThread {
public:
    /// The last call must have finished.
    void start(std::packaged_task<void()> call) {
        finished_ = call.get_future();
        const std::scoped_lock lock{mutex_};
        next_ = std::move(call);
        has_next_.notify_one();
    }

    bool wait_until(Clock::time_point deadline) const {
        return !finished_.valid() || finished_.wait_until(deadline) == std::future_status::ready;
    }

    /// Waits for the last call, and throws what it threw.
    void finish() {
        if (finished_.valid()) {
            finished_.get();
        }
    }

private:
    void serve(const std::stop_token& stop) {
        for (std::unique_lock lock{mutex_}; has_next_.wait(lock, stop, [&] { return next_.valid(); }); lock.lock()) {
            std::packaged_task<void()> call = std::exchange(next_, {});
            lock.unlock();
            call();
        }
    }

    std::mutex mutex_;
    std::condition_variable_any has_next_;
    std::packaged_task<void()> next_;
    std::future<void> finished_;
    std::jthread thread_{[this](const std::stop_token& stop) { serve(stop); }};
};

} // namespace handscope::render
