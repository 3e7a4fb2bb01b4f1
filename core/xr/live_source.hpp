#pragma once

#include "core/xr/frame_queue.hpp"
#include "core/xr/status.hpp"

#include <future>
#include <memory>
#include <thread>

namespace handscope::xr {

struct GraphicsApi;
struct Channel;

/// Hands from the active OpenXR runtime. A thread of its own connects, runs the session, and
/// reconnects for as long as this lives; it never waits for the caller. When a session stops, one
/// last frame with inactive hands says so.
class LiveSource final : public HandSource {
public:
    /// Without `headset_view` the session is headless where the runtime can do that, and otherwise
    /// uses the graphics only to submit empty frames.
    LiveSource(GraphicsApi graphics, bool headset_view);
    ~LiveSource() override;

    void advance(Time elapsed, const FrameSink& sink) override;
    Status status() const;
    /// Reuses the storage of `status`, so that asking every frame allocates nothing.
    void read_status(Status& status) const;
    void request(const TrackingRequest& request);
    /// Tries again at once, even after the runtime asked us to exit.
    void reconnect();

private:
    std::shared_ptr<Channel> channel_;
    FrameQueue taken_;
    std::future<void> finished_;
    std::jthread thread_;
};

} // namespace handscope::xr
