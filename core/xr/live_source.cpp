#include "core/xr/live_source.hpp"

#include "core/xr/connection.hpp"

namespace handscope::xr {

LiveSource::LiveSource(GraphicsApi graphics, bool headset_view, LoaderLog loader_log)
    : channel_{std::make_shared<Channel>()} {
    std::packaged_task task{
        [channel = channel_, options = ConnectionOptions{std::move(graphics), headset_view, std::move(loader_log)}](
            const std::stop_token& stop) { Connection{*channel, options, stop}.run(); }};
    finished_ = task.get_future();
    thread_ = std::jthread{std::move(task)};
}

LiveSource::~LiveSource() {
    thread_.request_stop();
    // A runtime that never returns from a call must not keep the user from quitting.
    if (finished_.wait_until(Clock::now() + std::chrono::seconds{5}) != std::future_status::ready) {
        thread_.detach();
    }
}

void LiveSource::advance(Time /*elapsed*/, const FrameSink& sink) {
    taken_.clear();
    channel_->frames.with([&](FrameQueue& queued) { std::swap(queued, taken_); });
    taken_.for_each(sink);
}

void LiveSource::read_status(Status& status) const {
    channel_->status.with([&](const Status& shared) { status = shared; });
    const auto closing_since = channel_->closing_since.get();
    status.is_stuck = closing_since && Clock::now() - *closing_since > std::chrono::seconds{2};
}

Status LiveSource::status() const {
    Status status;
    read_status(status);
    return status;
}

void LiveSource::request(const TrackingRequest& request) {
    channel_->request.exchange(request);
}

void LiveSource::reconnect() {
    channel_->reconnect = true;
}

} // namespace handscope::xr
