#include "core/xr/live_source.hpp"

#include "core/xr/connection.hpp"

namespace handscope::xr {

LiveSource::LiveSource(GraphicsApi graphics, bool headset_view) : channel_{std::make_shared<Channel>()} {
    std::packaged_task task{
        [channel = channel_, graphics = std::move(graphics), headset_view](const std::stop_token& stop) {
            Connection{*channel, graphics, headset_view, stop}.run();
        }};
    finished_ = task.get_future();
    thread_ = std::jthread{std::move(task)};
}

LiveSource::~LiveSource() {
    thread_.request_stop();
    // A runtime that never returns from a call must not keep the user from quitting.
    if (finished_.wait_for(std::chrono::seconds{5}) != std::future_status::ready) {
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
}

Status LiveSource::status() const {
    return channel_->status.get();
}

void LiveSource::request(const TrackingRequest& request) {
    channel_->request.exchange(request);
}

void LiveSource::reconnect() {
    channel_->reconnect = true;
}

} // namespace handscope::xr
