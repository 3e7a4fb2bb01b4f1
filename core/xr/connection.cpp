#include "core/xr/connection.hpp"

#include "core/xr/session.hpp"

#include <algorithm>
#include <thread>

namespace handscope::xr {

using namespace std::chrono_literals;

Connection::Connection(Channel& channel, const GraphicsApi& graphics, bool headset_view, std::stop_token stop)
    : channel_{channel}, graphics_{graphics}, wants_headset_view_{headset_view}, stop_{std::move(stop)} {}

void Connection::run() {
    while (!stop_.stop_requested()) {
        status_ = {.interruption = status_.interruption,
                   .sessions_started = status_.sessions_started,
                   .dropped_frames = status_.dropped_frames};
        try {
            attempt();
        } catch (const std::exception& error) {
            const bool had_session = step_ > Step::session;
            if (step_ == Step::session && status_.kind != SessionKind::headless && can_go_headless_) {
                graphics_failure_ = error.what();
                continue;
            }
            status_.failure = {std::min(step_, Step::session), error.what()};
            if (had_session) {
                status_.interruption = fmt::format("The connection to {} was lost: {}", status_.runtime, error.what());
            }
        }
        graphics_failure_.reset();
        status_.state = SessionState::none;
        status_.running = false;
        status_.timing = {};
        publish_end_of_session();
        publish_status();
        // Starting over unasked would launch a runtime that the user has just quit.
        pause(status_.awaits_user ? Time::max() / 2 : Time{1s});
    }
}

std::vector<std::string> Connection::choose_extensions() {
    const auto offers = [&](std::string_view name) { return std::ranges::contains(status_.offered_extensions, name); };
    std::vector<std::string> wanted;
    if (offers(extension::hand_tracking)) {
        wanted = {extension::hand_tracking, extension::data_source, extension::motion_range,
                  extension::hand_interaction, extension::aim};
    }
    const auto graphics = std::ranges::find_if(graphics_.extensions, offers);
    const bool can_draw = graphics != graphics_.extensions.end() && !graphics_failure_;
    can_go_headless_ = offers(extension::headless) && offers(extension::clock);
    if (can_draw && (wants_headset_view_ || !can_go_headless_)) {
        status_.kind = wants_headset_view_ ? SessionKind::headset_view : SessionKind::minimal;
        wanted.push_back(*graphics);
    } else {
        status_.kind = SessionKind::headless;
        wanted.insert(wanted.end(), {extension::headless, extension::clock});
        if (wants_headset_view_ && can_go_headless_) {
            status_.notes.push_back("Nothing is drawn in the headset: " +
                                    graphics_failure_.value_or("the runtime does not offer Vulkan"));
        }
    }
    std::erase_if(wanted, std::not_fn(offers));
    return wanted;
}

void Connection::attempt() {
    step_ = Step::runtime;
    status_.offered_extensions = offered_extensions();
    status_.layers = installed_layers();
    status_.enabled_extensions = choose_extensions();
    const Instance instance{status_.enabled_extensions};
    const XrInstanceProperties runtime = instance.properties();
    status_.runtime = runtime.runtimeName;
    status_.runtime_version =
        fmt::format("{}.{}.{}", XR_VERSION_MAJOR(runtime.runtimeVersion), XR_VERSION_MINOR(runtime.runtimeVersion),
                    XR_VERSION_PATCH(runtime.runtimeVersion));
    status_.offers_data_source = instance.has(extension::data_source);
    status_.offers_motion_range = instance.has(extension::motion_range);

    step_ = Step::extension;
    if (!instance.has(extension::hand_tracking)) {
        fail("{} does not list XR_EXT_hand_tracking", status_.runtime);
    }

    step_ = Step::headset;
    const auto system = await_headset(instance);
    if (!system) {
        return;
    }

    step_ = Step::system;
    XrSystemHandTrackingPropertiesEXT hands{XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
    XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, &hands};
    check(xrGetSystemProperties(instance.handle(), *system, &properties), "xrGetSystemProperties");
    status_.system = properties.systemName;
    if (hands.supportsHandTracking == XR_FALSE) {
        fail("{} reports supportsHandTracking = false", status_.system);
    }

    step_ = Step::session;
    if (status_.kind == SessionKind::headless && !can_go_headless_) {
        status_.failure = {Step::session,
                           fmt::format("{} offers neither Vulkan nor a headless session", status_.runtime),
                           "Make a runtime with Vulkan support the active one, such as SteamVR."};
        return;
    }
    run_session(instance, *system);
}

std::optional<XrSystemId> Connection::await_headset(const Instance& instance) {
    while (!stop_.stop_requested()) {
        if (const auto system = instance.find_headset()) {
            status_.failure.reset();
            return system;
        }
        status_.failure = {Step::headset, "xrGetSystem returned XR_ERROR_FORM_FACTOR_UNAVAILABLE"};
        publish_status();
        instance.next_event();
        pause(250ms);
    }
    return std::nullopt;
}

void Connection::run_session(const Instance& instance, XrSystemId system) {
    auto graphics = status_.kind == SessionKind::headless ? nullptr : graphics_.create(instance, system);
    status_.gpu = graphics ? graphics->gpu_name() : "";
    Session session{instance, system, std::move(graphics), status_};
    step_ = Step::tracker;
    publish_status();
    const FrameSink sink = [this](const Frame& frame) {
        // The status goes first, so that it is never older than a frame that the consumer holds.
        publish_status();
        publish_frame(frame);
    };
    while (!stop_.stop_requested() && status_.state != SessionState::exiting) {
        session.step(channel_.request.get(), sink);
        if (!status_.running) {
            publish_end_of_session();
            publish_status();
        }
    }
    if (status_.state == SessionState::exiting) {
        status_.awaits_user = true;
        status_.interruption = fmt::format("{} closed the session", status_.runtime);
        status_.failure = {Step::session, "the session entered EXITING", "Choose Reconnect, or run the command again."};
    }
}

void Connection::publish_status() {
    status_.settled = true;
    // Assigning in place reuses the strings' storage, so a frame allocates nothing here.
    channel_.status.with([&](Status& shared) { shared = status_; });
}

void Connection::publish_frame(Frame frame) {
    clock_offset_ = clock_offset_.value_or(elapsed() - frame.time);
    frame.time = latest_ = std::max(frame.time + *clock_offset_, latest_ + 1us);
    status_.dropped_frames += channel_.frames.with([&](FrameQueue& frames) { return frames.push(frame); }) ? 0 : 1;
}

void Connection::publish_end_of_session() {
    if (clock_offset_) {
        publish_frame({.time = elapsed() - *clock_offset_, .origin = Origin::openxr, .space = status_.space});
        clock_offset_.reset();
    }
}

void Connection::pause(Time duration) {
    const Time until = elapsed() + duration;
    while (elapsed() < until && !stop_.stop_requested() && !channel_.reconnect.exchange(false)) {
        std::this_thread::sleep_for(10ms);
    }
}

} // namespace handscope::xr
