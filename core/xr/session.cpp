#include "core/xr/session.hpp"

#include <thread>

namespace handscope::xr {

namespace {

using namespace std::chrono_literals;

constexpr Time headless_period = Time{1s} / 90;

Handle<XrSession> create_session(const Instance& instance, XrSystemId system, const Graphics* graphics) {
    Handle<XrSession> session{xrDestroySession};
    const XrSessionCreateInfo info{XR_TYPE_SESSION_CREATE_INFO, graphics != nullptr ? graphics->binding() : nullptr, 0,
                                   system};
    check(xrCreateSession(instance.handle(), &info, session.out()), "xrCreateSession");
    return session;
}

} // namespace

Session::Session(const Instance& instance, XrSystemId system, std::unique_ptr<Graphics> graphics, Status& status)
    : instance_{instance}, status_{status}, graphics_{std::move(graphics)},
      handle_{create_session(instance, system, graphics_.get())}, sampler_{instance, handle_.get(), status} {
    status.state = SessionState::idle;
    if (graphics_) {
        const auto modes = enumerate("xrEnumerateEnvironmentBlendModes", blend_mode_, [&](auto... array) {
            return xrEnumerateEnvironmentBlendModes(instance.handle(), system, stereo, array...);
        });
        if (!modes.empty()) {
            blend_mode_ = modes.front();
        }
    }
    if (status.kind == SessionKind::headset_view) {
        presenter_ = graphics_->make_presenter(handle_.get());
    }
}

void Session::step(const TrackingRequest& request, const FrameSink& sink) {
    handle_events();
    sampler_.request(request);
    if (!status_.running) {
        std::this_thread::sleep_for(10ms);
    } else if (graphics_) {
        run_display_frame(sink);
    } else {
        run_headless_frame(sink);
    }
}

void Session::handle_events() {
    while (const auto event = instance_.next_event()) {
        if (event->type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
            enter(reinterpret_cast<const XrEventDataSessionStateChanged&>(*event).state);
        } else if (event->type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
            const auto changed =
                reinterpret_cast<const XrEventDataReferenceSpaceChangePending&>(*event).referenceSpaceType;
            const auto ours =
                status_.space == Space::stage ? XR_REFERENCE_SPACE_TYPE_STAGE : XR_REFERENCE_SPACE_TYPE_LOCAL;
            status_.space_changes += changed == ours ? 1 : 0;
        }
    }
}

void Session::enter(XrSessionState state) {
    if (state < XR_SESSION_STATE_IDLE || state > XR_SESSION_STATE_EXITING) {
        return;
    }
    status_.state = static_cast<SessionState>(state);
    if (state == XR_SESSION_STATE_READY) {
        const XrSessionBeginInfo info{XR_TYPE_SESSION_BEGIN_INFO, nullptr, stereo};
        check(xrBeginSession(handle_.get(), &info), "xrBeginSession");
        status_.running = true;
        status_.interruption.clear();
        ++status_.sessions_started;
        tally_ = {};
    } else if (state == XR_SESSION_STATE_STOPPING) {
        status_.running = false;
        status_.timing = {};
        check(xrEndSession(handle_.get()), "xrEndSession");
    } else if (state == XR_SESSION_STATE_LOSS_PENDING) {
        fail("the session entered LOSS_PENDING");
    } else if (state == XR_SESSION_STATE_EXITING) {
        status_.running = false;
    }
}

/// A headless xrWaitFrame need not wait or give a time, so the pace and the clock are ours.
void Session::run_headless_frame(const FrameSink& sink) {
    next_headless_frame_ = std::max<Clock::time_point>(next_headless_frame_ + headless_period, Clock::now());
    sleep_until(next_headless_frame_);
    const auto started = Clock::now();
    sink(sampler_.sample(instance_.now()));
    count_frame(started);
}

void Session::run_display_frame(const FrameSink& sink) {
    XrFrameState state{XR_TYPE_FRAME_STATE};
    const XrFrameWaitInfo wait{XR_TYPE_FRAME_WAIT_INFO};
    check(xrWaitFrame(handle_.get(), &wait, &state), "xrWaitFrame");
    const auto started = Clock::now();
    const XrFrameBeginInfo begin{XR_TYPE_FRAME_BEGIN_INFO};
    check(xrBeginFrame(handle_.get(), &begin), "xrBeginFrame");

    std::optional<Frame> frame;
    const auto locate = [&]() -> const Frame& { return frame.emplace(sampler_.sample(state.predictedDisplayTime)); };
    const XrCompositionLayerBaseHeader* layer = nullptr;
    if (presenter_ && state.shouldRender != XR_FALSE) {
        layer =
            presenter_->draw({state.predictedDisplayTime, sampler_.space(), status_.space_changes, std::cref(locate)});
    }
    if (!frame) {
        locate();
        if (presenter_) {
            presenter_->observe(*frame);
        }
    }
    const XrFrameEndInfo end{XR_TYPE_FRAME_END_INFO,     nullptr,
                             state.predictedDisplayTime, blend_mode_,
                             layer != nullptr ? 1U : 0U, layer != nullptr ? &layer : nullptr};
    count_frame(started);
    check(xrEndFrame(handle_.get(), &end), "xrEndFrame");
    sink(*frame);
    status_.timing.display_period_ms = static_cast<double>(state.predictedDisplayPeriod) / 1e6;
}

void Session::count_frame(Clock::time_point work_started) {
    const auto now = Clock::now();
    const double work_ms = 1e3 * to_seconds(now - work_started);
    ++tally_.frames;
    tally_.work_ms += work_ms;
    tally_.longest_ms = std::max(tally_.longest_ms, work_ms);
    if (now - tally_.since >= 1s) {
        status_.timing.samples_per_second = tally_.frames / to_seconds(now - tally_.since);
        status_.timing.mean_work_ms = tally_.work_ms / tally_.frames;
        status_.timing.longest_work_ms = tally_.longest_ms;
        tally_ = {};
    }
}

} // namespace handscope::xr
