#pragma once

#include "core/base/clock.hpp"
#include "core/xr/actions.hpp"
#include "core/xr/hand_tracker.hpp"

namespace handscope::xr {

/// Fills frames from a session. A call that fails without losing the session costs only its own
/// values, and is reported in the status.
class Sampler {
public:
    Sampler(const Instance& instance, XrSession session, Status& status);

    XrSpace space() const { return tracking_space_.get(); }
    /// Creates the trackers, and again whenever the requested source changes.
    void request(const TrackingRequest& request);
    Frame sample(XrTime time);

private:
    const Instance& instance_;
    XrSession session_;
    Status& status_;
    Handle<XrSpace> tracking_space_{xrDestroySpace};
    Handle<XrSpace> view_space_{xrDestroySpace};
    std::optional<TrackingRequest> request_;
    Clock::time_point next_tracker_attempt_;
    PerSide<std::optional<HandTracker>> trackers_;
    std::optional<Actions> actions_;
};

} // namespace handscope::xr
