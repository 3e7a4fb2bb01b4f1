#pragma once

#include "core/xr/frame_queue.hpp"
#include "core/xr/loader_failure.hpp"

#include <future>
#include <memory>
#include <thread>

namespace handscope::xr {

struct GraphicsApi;
struct Channel;

/// Hands from the active OpenXR runtime. A thread of its own connects and runs the session, and never waits for the
/// caller. When a session stops, one last frame with inactive hands says so.
class LiveSource final : public HandSource {
public:
    /// Without `headset_view` the session is headless where the runtime can do that, and otherwise
    /// uses the graphics only to submit empty frames.
    LiveSource(GraphicsApi graphics, bool headset_view, LoaderLog loader_log = {});
    ~LiveSource() override;

    void advance(Time elapsed, const FrameSink& sink) override;
    Status status() const;
    /// Reuses the storage of `status`, so that asking every frame allocates nothing.
    void read_status(Status& status) const;
    void request(const TrackingRequest& request);
    /// Starts over with a new instance, which launches a runtime that has gone. Nothing else does that.
    void reconnect();

private:
    std::shared_ptr<Channel> channel_;
    FrameQueue taken_;
    std::future<void> finished_;
    std::jthread thread_;
};

} // namespace handscope::xr
