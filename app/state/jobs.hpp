#pragma once

#include <atomic>
#include <deque>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <thread>

namespace handscope {

/// Slow work, done in order on a worker so that the window never waits.
class Jobs {
public:
    struct Control {
        std::stop_token stop;
        /// From 0 to 1. It stays negative for work that cannot tell.
        std::atomic<double>& progress;

        /// For work that reports its share done. It throws once the job is cancelled.
        std::function<void(double)> reporter() const;
    };
    /// Runs on the thread that calls poll().
    using Completion = std::function<void()>;
    using Work = std::function<Completion(const Control&)>;

    void add(std::string title, Work work);
    /// For work whose result the user would miss if the window closed first.
    void add_save(std::string title, Work work);
    /// Cancels all other jobs.
    void keep_only_saves();
    /// Completes a finished job and starts the next. A job's exception is thrown from here, unless
    /// the job was cancelled.
    void poll();
    void cancel();

    bool is_busy() const { return !queue_.empty(); }
    /// Only while busy.
    const std::string& title() const { return queue_.front().title; }
    double progress() const { return progress_; }

private:
    struct Job {
        std::string title;
        Work work;
        bool is_save = false;
    };

    std::deque<Job> queue_;
    std::atomic<double> progress_ = -1;
    std::future<Completion> result_;
    std::jthread worker_;
};

} // namespace handscope
