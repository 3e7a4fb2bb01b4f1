#include "app/state/jobs.hpp"

#include "core/base/error.hpp"

namespace handscope {

std::function<void(double)> Jobs::Control::reporter() const {
    return [*this](double share) {
        progress = share;
        if (stop.stop_requested()) {
            fail("cancelled");
        }
    };
}

void Jobs::add(std::string title, Work work) {
    queue_.push_back({std::move(title), std::move(work)});
}

void Jobs::add_save(std::string title, Work work) {
    queue_.push_back({std::move(title), std::move(work), true});
}

void Jobs::keep_only_saves() {
    const bool is_running = result_.valid();
    if (is_running && !queue_.front().is_save) {
        cancel();
    }
    const auto waiting = queue_.begin() + (is_running ? 1 : 0);
    queue_.erase(std::remove_if(waiting, queue_.end(), std::not_fn(&Job::is_save)), queue_.end());
}

void Jobs::poll() {
    if (result_.valid() && result_.wait_for(std::chrono::seconds{0}) == std::future_status::ready) {
        auto finished = std::move(result_);
        queue_.pop_front();
        if (!worker_.get_stop_token().stop_requested()) {
            finished.get()();
        }
    }
    if (!result_.valid() && !queue_.empty()) {
        progress_ = -1;
        std::packaged_task task{
            [this, work = queue_.front().work](const std::stop_token& stop) { return work({stop, progress_}); }};
        result_ = task.get_future();
        worker_ = std::jthread{std::move(task)};
    }
}

void Jobs::cancel() {
    worker_.request_stop();
}

} // namespace handscope
