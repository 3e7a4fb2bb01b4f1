#pragma once

#include "core/base/clock.hpp"
#include "core/hand/source.hpp"
#include "core/xr/graphics.hpp"
#include "core/xr/sampler.hpp"

namespace handscope::xr {

/// One OpenXR session and its state machine. It keeps `status` current, and throws when it is lost.
class Session {
public:
    /// Headless without `graphics`. status.kind says whether to draw.
    Session(const Instance& instance, XrSystemId system, std::unique_ptr<Graphics> graphics, Status& status);

    /// Handles events and, while running, waits for and produces one frame.
    void step(const TrackingRequest& request, const FrameSink& sink);

private:
    void handle_events();
    void enter(XrSessionState state);
    void run_headless_frame(const FrameSink& sink);
    void run_display_frame(const FrameSink& sink);
    void count_frame(Clock::time_point work_started);

    const Instance& instance_;
    Status& status_;
    std::unique_ptr<Graphics> graphics_;
    Handle<XrSession> handle_;
    XrEnvironmentBlendMode blend_mode_ = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;
    Sampler sampler_;
    std::unique_ptr<Presenter> presenter_;
    Clock::time_point next_headless_frame_;

    struct Tally {
        Clock::time_point since = Clock::now();
        int frames = 0;
        double work_ms = 0;
        double longest_ms = 0;
    };
    Tally tally_;
};

} // namespace handscope::xr
