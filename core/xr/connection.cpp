#include "core/xr/connection.hpp"

#include "core/xr/session.hpp"

#include <algorithm>
#include <thread>

namespace handscope::xr {

using namespace std::chrono_literals;

Connection::Connection(Channel& channel, const ConnectionOptions& options, std::stop_token stop)
    : channel_{channel}, options_{options}, stop_{std::move(stop)} {}

void Connection::run() {
    while (!stop_.stop_requested()) {
        channel_.reconnect = false;
        graphics_failure_.reset();
        use_one_instance();
        if (graphics_failure_ && !stop_.stop_requested()) {
            use_one_instance();
        }
        pause(Time::max() / 2);
    }
}

template <class Owner>
void Connection::close(std::optional<Owner>& owner) {
    status_.state = SessionState::none;
    status_.running = false;
    status_.timing = {};
    publish_end_of_session();
    if (status_.failure) {
        publish_status();
    }
    channel_.closing_since.exchange(Clock::now());
    owner.reset();
    channel_.closing_since.exchange(std::nullopt);
}

void Connection::use_one_instance() {
    status_ = {.interruption = status_.interruption,
               .sessions_started = status_.sessions_started,
               .dropped_frames = status_.dropped_frames};
    channel_.status.exchange(status_);
    has_had_session_ = false;
    step_ = Step::runtime;
    try {
        status_.offered_extensions = offered_extensions();
    } catch (const CallFailed& error) {
        status_.failure = explain_loader_failure(error.what(), options_.loader_log);
        status_.awaits_user = true;
        publish_status();
        return;
    }
    std::optional<Instance> instance;
    try {
        status_.layers = installed_layers();
        status_.enabled_extensions = choose_extensions();
        describe_instance(instance.emplace(status_.enabled_extensions));
        step_ = Step::extension;
        if (!instance->has(extension::hand_tracking)) {
            fail("{} does not list XR_EXT_hand_tracking", status_.runtime);
        }
        while (!is_interrupted() && try_session(*instance)) {
            pause(step_ == Step::headset ? 250ms : 1s);
        }
    } catch (const std::exception& error) {
        note_failure(error);
    }
    close(instance);
}

std::vector<std::string> Connection::choose_extensions() {
    const auto offers = [&](std::string_view name) { return std::ranges::contains(status_.offered_extensions, name); };
    std::vector<std::string> wanted;
    if (offers(extension::hand_tracking)) {
        wanted = {extension::hand_tracking, extension::data_source, extension::motion_range,
                  extension::hand_interaction, extension::aim};
    }
    const auto graphics = std::ranges::find_if(options_.graphics.extensions, offers);
    const bool can_draw = graphics != options_.graphics.extensions.end() && !graphics_failure_;
    can_go_headless_ = offers(extension::headless) && offers(extension::clock);
    if (can_draw && (options_.headset_view || !can_go_headless_)) {
        status_.kind = options_.headset_view ? SessionKind::headset_view : SessionKind::minimal;
        wanted.push_back(*graphics);
    } else {
        status_.kind = SessionKind::headless;
        wanted.insert(wanted.end(), {extension::headless, extension::clock});
        if (options_.headset_view && can_go_headless_) {
            status_.notes.push_back("Nothing is drawn in the headset: " +
                                    graphics_failure_.value_or("the runtime does not offer Vulkan"));
        }
    }
    std::erase_if(wanted, std::not_fn(offers));
    return wanted;
}

void Connection::describe_instance(const Instance& instance) {
    const XrInstanceProperties runtime = instance.properties();
    status_.interruption.clear();
    status_.runtime = runtime.runtimeName;
    status_.runtime_version =
        fmt::format("{}.{}.{}", XR_VERSION_MAJOR(runtime.runtimeVersion), XR_VERSION_MINOR(runtime.runtimeVersion),
                    XR_VERSION_PATCH(runtime.runtimeVersion));
    status_.offers_data_source = instance.has(extension::data_source);
    status_.offers_motion_range = instance.has(extension::motion_range);
}

std::optional<XrSystemId> Connection::find_system(const Instance& instance) {
    step_ = Step::headset;
    // This notices an instance that is lost, and drops the last session's events.
    while (instance.next_event()) {
    }
    const auto system = instance.find_headset();
    if (!system) {
        status_.failure = {step_, "xrGetSystem returned XR_ERROR_FORM_FACTOR_UNAVAILABLE"};
        return std::nullopt;
    }
    step_ = Step::system;
    XrSystemHandTrackingPropertiesEXT hands{XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
    XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, &hands};
    check(xrGetSystemProperties(instance.handle(), *system, &properties), "xrGetSystemProperties");
    status_.system = properties.systemName;
    if (hands.supportsHandTracking == XR_FALSE) {
        status_.failure = {step_, fmt::format("{} reports supportsHandTracking = false", status_.system)};
        return std::nullopt;
    }
    return system;
}

bool Connection::try_session(const Instance& instance) {
    const auto system = find_system(instance);
    if (!system) {
        publish_status();
        return true;
    }
    step_ = Step::session;
    if (status_.kind == SessionKind::headless && !can_go_headless_) {
        status_.failure = {step_, fmt::format("{} offers neither Vulkan nor a headless session", status_.runtime),
                           "Make a runtime with Vulkan support the active one, such as SteamVR."};
        status_.awaits_user = true;
        return false;
    }
    status_.failure.reset();
    const std::vector<std::string> notes_of_instance = status_.notes;
    const FrameSink sink = [this](const Frame& frame) {
        // The status goes first, so that it is never older than a frame that the consumer holds.
        publish_status();
        publish_frame(frame);
    };
    std::optional<Session> session;
    bool may_follow = true;
    try {
        auto graphics = status_.kind == SessionKind::headless ? nullptr : options_.graphics.create(instance, *system);
        status_.gpu = graphics ? graphics->gpu_name() : "";
        session.emplace(instance, *system, std::move(graphics), status_);
        has_had_session_ = true;
        step_ = Step::tracker;
        publish_status();
        while (!is_interrupted() && status_.state != SessionState::exiting) {
            session->step(channel_.request.get(), sink);
            if (!status_.running) {
                publish_end_of_session();
                publish_status();
            }
        }
    } catch (const std::exception& error) {
        may_follow = note_failure(error);
    }
    if (status_.state == SessionState::exiting) {
        may_follow = false;
        status_.awaits_user = true;
        status_.interruption = fmt::format("{} closed the session", status_.runtime);
        status_.failure = {Step::session, "the session entered EXITING", "Choose Reconnect, or run the command again."};
    }
    close(session);
    status_.notes = notes_of_instance;
    return may_follow;
}

bool Connection::note_failure(const std::exception& error) {
    const auto* call = dynamic_cast<const CallFailed*>(&error);
    const bool is_instance_lost = call != nullptr && call->is_instance_loss();
    // Only for an instance's first session. A later one may fail because the runtime has gone.
    if (step_ == Step::session && !has_had_session_ && !is_instance_lost && can_go_headless_ &&
        status_.kind != SessionKind::headless) {
        graphics_failure_ = error.what();
        status_.failure.reset();
        return false;
    }
    status_.failure = {std::min(step_, Step::session), error.what()};
    if (is_instance_lost) {
        status_.failure->step = Step::runtime;
        status_.failure->remedy = "The runtime has gone. Start it, and then choose Reconnect or run the command again.";
    }
    if (step_ > Step::session || (is_instance_lost && step_ > Step::runtime && status_.interruption.empty())) {
        status_.interruption = fmt::format("The connection to {} was lost: {}", status_.runtime, error.what());
    }
    status_.awaits_user = is_instance_lost || step_ < Step::session;
    return !status_.awaits_user;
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

void Connection::pause(Time duration) const {
    const Time until = elapsed() + duration;
    while (elapsed() < until && !is_interrupted()) {
        std::this_thread::sleep_for(10ms);
    }
}

} // namespace handscope::xr
