#pragma once

#include "core/base/clock.hpp"
#include "core/base/guarded.hpp"
#include "core/xr/frame_queue.hpp"
#include "core/xr/graphics.hpp"
#include "core/xr/loader_failure.hpp"

#include <atomic>
#include <stop_token>

namespace handscope::xr {

/// All that the XR thread shares with its consumer.
struct Channel {
    Guarded<FrameQueue> frames;
    Guarded<Status> status;
    Guarded<TrackingRequest> request;
    std::atomic<bool> reconnect = false;
    /// Set while the runtime destroys a session or an instance.
    Guarded<std::optional<Clock::time_point>> closing_since;
};

struct ConnectionOptions {
    GraphicsApi graphics;
    bool headset_view = false;
    LoaderLog loader_log;
};

/// The XR thread's work: climbs from the loader to a running session. On a live instance it waits for a headset and
/// replaces a lost session by itself. It creates a new instance only when asked, because that can launch the runtime.
class Connection {
public:
    Connection(Channel& channel, const ConnectionOptions& options, std::stop_token stop);

    /// Returns once asked to stop.
    void run();

private:
    void use_one_instance();
    std::vector<std::string> choose_extensions();
    void describe_instance(const Instance& instance);
    /// Returns whether another session may follow on this instance.
    bool try_session(const Instance& instance);
    /// Empty, with the reason in the status, while there is no headset that tracks hands.
    std::optional<XrSystemId> find_system(const Instance& instance);
    /// Returns whether another session may follow on this instance.
    bool note_failure(const std::exception& error);
    /// Publishes the end first, because the runtime may never return from destroying the handle.
    template <class Owner>
    void close(std::optional<Owner>& owner);
    void publish_status();
    void publish_frame(Frame frame);
    void publish_end_of_session();
    bool is_interrupted() const { return stop_.stop_requested() || channel_.reconnect; }
    void pause(Time duration) const;
    Time elapsed() const { return Clock::now() - started_; }

    Channel& channel_;
    const ConnectionOptions& options_;
    std::stop_token stop_;

    Status status_;
    /// The step being tried. An exception is reported as its failure.
    Step step_ = Step::runtime;
    bool can_go_headless_ = false;
    bool has_had_session_ = false;
    /// Set for the one instance that follows a failure to set graphics up.
    std::optional<std::string> graphics_failure_;

    Clock::time_point started_ = Clock::now();
    /// Each runtime has its own clock; this joins the sessions into one timeline.
    std::optional<Time> clock_offset_;
    Time latest_{};
};

} // namespace handscope::xr
