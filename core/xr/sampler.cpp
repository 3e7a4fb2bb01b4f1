#include "core/xr/sampler.hpp"

#include "core/base/clock.hpp"

#include <algorithm>

namespace handscope::xr {

namespace {

/// The message of a failed call, or nothing. A loss still throws.
template <class Action>
std::optional<std::string> attempt(Action action) {
    try {
        action();
        return std::nullopt;
    } catch (const CallFailed& error) {
        if (error.is_loss()) {
            throw;
        }
        return error.what();
    }
}

void create_space(XrSession session, XrReferenceSpaceType type, Handle<XrSpace>& space) {
    const XrReferenceSpaceCreateInfo info{
        XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, type, {.orientation = {.w = 1}}};
    check(xrCreateReferenceSpace(session, &info, space.out()), "xrCreateReferenceSpace");
}

} // namespace

Sampler::Sampler(const Instance& instance, XrSession session, Status& status)
    : instance_{instance}, session_{session}, status_{status} {
    const auto spaces = enumerate("xrEnumerateReferenceSpaces", XR_REFERENCE_SPACE_TYPE_VIEW,
                                  [&](auto... array) { return xrEnumerateReferenceSpaces(session, array...); });
    const bool has_stage = std::ranges::contains(spaces, XR_REFERENCE_SPACE_TYPE_STAGE);
    status.space = has_stage ? Space::stage : Space::local;
    create_space(session, has_stage ? XR_REFERENCE_SPACE_TYPE_STAGE : XR_REFERENCE_SPACE_TYPE_LOCAL, tracking_space_);
    create_space(session, XR_REFERENCE_SPACE_TYPE_VIEW, view_space_);
    if (const auto error = attempt([&] { actions_.emplace(instance, session); })) {
        status.notes.push_back("The runtime refused our actions, so it gives no pinch value, and may not move the "
                               "fingers of hands from controllers: " +
                               *error);
    } else if (!actions_->pinch_failure().empty()) {
        status.notes.push_back("The runtime's own pinch value is unavailable: " + actions_->pinch_failure());
    }
}

void Sampler::request(const TrackingRequest& request) {
    const auto now = Clock::now();
    const bool is_due =
        !request_ || request_->source != request.source || (status_.failure && now >= next_tracker_attempt_);
    request_ = request;
    status_.takes_controller_hands = request.source == DataSource::controller;
    if (!is_due) {
        return;
    }
    next_tracker_attempt_ = now + std::chrono::seconds{1};
    status_.failure.reset();
    for (const Side side : both_sides) {
        if (const auto error = attempt([&] { trackers_[side].emplace(instance_, session_, side, request.source); })) {
            status_.failure = {Step::tracker, fmt::format("{} for the {} hand", *error, side_names[side])};
        }
    }
}

Frame Sampler::sample(XrTime time) {
    Frame frame{.time = Time{time},
                .focused = status_.state == SessionState::focused,
                .origin = Origin::openxr,
                .space = status_.space};
    XrSpaceLocation head{XR_TYPE_SPACE_LOCATION};
    if (!attempt([&] { check(xrLocateSpace(view_space_.get(), space(), time, &head), "xrLocateSpace"); })) {
        frame.head = from_xr(head.pose, head.locationFlags);
    }
    PerSide<std::optional<float>> pinches;
    if (actions_) {
        attempt([&] {
            actions_->sync();
            pinches = {{actions_->pinch(Side::left), actions_->pinch(Side::right)}};
        });
    }
    status_.locate_error.clear();
    for (const Side side : both_sides) {
        if (trackers_[side]) {
            const auto error =
                attempt([&] { frame.hands[side] = trackers_[side]->locate(space(), time, request_->motion_range); });
            status_.locate_error = error.value_or(status_.locate_error);
        }
        frame.hands[side].interaction_pinch = pinches[side];
    }
    return frame;
}

} // namespace handscope::xr
