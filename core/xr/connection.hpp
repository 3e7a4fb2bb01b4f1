#pragma once

#include "core/base/guarded.hpp"
#include "core/xr/frame_queue.hpp"
#include "core/xr/graphics.hpp"
#include "core/xr/status.hpp"

#include <atomic>
#include <stop_token>

namespace handscope::xr {

/// All that the XR thread shares with its consumer.
struct Channel {
    Guarded<FrameQueue> frames;
    Guarded<Status> status;
    Guarded<TrackingRequest> request;
    std::atomic<bool> reconnect = false;
};

/// The XR thread's work: climbs from the loader to a running session, and starts over when it falls.
class Connection {
public:
    Connection(Channel& channel, const GraphicsApi& graphics, bool headset_view, std::stop_token stop);

    /// Returns once asked to stop.
    void run();

private:
    void attempt();
    std::vector<std::string> choose_extensions();
    std::optional<XrSystemId> await_headset(const Instance& instance);
    void run_session(const Instance& instance, XrSystemId system);
    void publish_status();
    void publish_frame(Frame frame);
    void publish_end_of_session();
    void pause(Time duration);
    Time elapsed() const { return std::chrono::steady_clock::now() - started_; }

    Channel& channel_;
    const GraphicsApi& graphics_;
    bool wants_headset_view_;
    std::stop_token stop_;

    Status status_;
    /// The step being tried. An exception is reported as its failure.
    Step step_ = Step::runtime;
    bool can_go_headless_ = false;
    /// Set for the one attempt that follows a failure to set graphics up.
    std::optional<std::string> graphics_failure_;

    std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
    /// Each runtime has its own clock; this joins the sessions into one timeline.
    std::optional<Time> clock_offset_;
    Time latest_{};
};

} // namespace handscope::xr
