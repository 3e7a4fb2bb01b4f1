#include "core/sim/simulator.hpp"
#include "tests/runtime/runtime.hpp"

#include <thread>

namespace scripted {

namespace {

namespace extension = handscope::xr::extension;
using namespace std::chrono_literals;

constexpr XrDuration display_period = 13'888'889;
constexpr XrSpaceLocationFlags located = 15;

/// One legal step from the session's state towards the script's.
XrSessionState next_state(const Session& session, const std::string& wanted) {
    const bool should_run = wanted == "visible" || wanted == "focused";
    if (wanted == "loss_pending" || session.state == XR_SESSION_STATE_UNKNOWN) {
        return wanted == "loss_pending" ? XR_SESSION_STATE_LOSS_PENDING : XR_SESSION_STATE_IDLE;
    }
    switch (session.state) {
    case XR_SESSION_STATE_IDLE:
        return should_run ? XR_SESSION_STATE_READY : wanted == "exiting" ? XR_SESSION_STATE_EXITING : session.state;
    case XR_SESSION_STATE_READY:
        return session.running && (session.device == VK_NULL_HANDLE || session.frames > 0)
                   ? XR_SESSION_STATE_SYNCHRONIZED
                   : session.state;
    case XR_SESSION_STATE_SYNCHRONIZED: return should_run ? XR_SESSION_STATE_VISIBLE : XR_SESSION_STATE_STOPPING;
    case XR_SESSION_STATE_VISIBLE:
        return wanted == "focused" ? XR_SESSION_STATE_FOCUSED
               : should_run        ? session.state
                                   : XR_SESSION_STATE_SYNCHRONIZED;
    case XR_SESSION_STATE_FOCUSED: return wanted == "focused" ? session.state : XR_SESSION_STATE_VISIBLE;
    case XR_SESSION_STATE_STOPPING: return session.running ? session.state : XR_SESSION_STATE_IDLE;
    default: return session.state;
    }
}

XrResult poll_event(Runtime& self, XrEventDataBuffer* event) {
    self.require(event->type == XR_TYPE_EVENT_DATA_BUFFER, "polled with an event buffer of the wrong type");
    self.reload();
    refuse_if(self.setting("stopped", false), XR_ERROR_INSTANCE_LOST);
    while (self.setting("hangs", false) && self.session && self.session->running) {
        std::this_thread::sleep_for(1h);
    }
    if (self.setting("instance_loss_pending", false)) {
        event->type = XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING;
        return XR_SUCCESS;
    }
    if (!self.session) {
        return XR_EVENT_UNAVAILABLE;
    }
    Session& session = *self.session;
    if (const int changes = self.setting("space_changes", 0);
        std::exchange(session.space_changes, changes) != changes) {
        *reinterpret_cast<XrEventDataReferenceSpaceChangePending*>(event) = {
            .type = XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING,
            .referenceSpaceType = XR_REFERENCE_SPACE_TYPE_STAGE};
        return XR_SUCCESS;
    }
    const XrSessionState state = next_state(session, self.setting<std::string>("state", "focused"));
    *reinterpret_cast<XrEventDataSessionStateChanged*>(event) = {.type = XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED,
                                                                 .state = state};
    return std::exchange(session.state, state) != state ? XR_SUCCESS : XR_EVENT_UNAVAILABLE;
}

void create_session(Runtime& self, const XrSessionCreateInfo& info, XrSession* handle) {
    const auto* binding = find_in_chain<XrGraphicsBindingVulkanKHR>(info.next, XR_TYPE_GRAPHICS_BINDING_VULKAN_KHR);
    self.require(binding != nullptr || self.has(extension::headless), "created a session with no graphics binding");
    self.require(binding == nullptr || self.has_graphics_requirements, "did not ask for the graphics requirements");
    self.require(binding == nullptr || binding->physicalDevice == self.named_gpu,
                 "did not use the GPU that the runtime named");
    self.require(!self.session, "created a second session");
    refuse_if(self.setting("refuses_sessions", false), XR_ERROR_LIMIT_REACHED);
    refuse_if(self.setting("refuses_graphics", false) && binding != nullptr, XR_ERROR_GRAPHICS_DEVICE_INVALID);
    self.session = {.device = binding != nullptr ? binding->device : VK_NULL_HANDLE};
    self.log(binding == nullptr             ? "session headless"
             : self.has(extension::vulkan2) ? "session vulkan_enable2"
                                            : "session vulkan_enable");
    *handle = self.create<XrSession>();
}

void wait_frame(Runtime& self, XrFrameState* state) {
    Session& session = *self.session;
    refuse_if(self.setting("session_lost", false), XR_ERROR_SESSION_LOST);
    self.require(session.running && session.device != VK_NULL_HANDLE,
                 "waited for a frame while headless or not running");
    self.require(std::exchange(session.stage, Session::Stage::waited) == Session::Stage::ended,
                 "waited twice for a frame");
    const XrTime vsync = (now() / display_period + 1) * display_period;
    handscope::sleep_until(handscope::Clock::time_point{std::chrono::nanoseconds{vsync}});
    session.display_time = vsync + 2 * display_period;
    session.has_located = false;
    *state = {XR_TYPE_FRAME_STATE, nullptr, session.display_time, display_period,
              session.state >= XR_SESSION_STATE_VISIBLE ? 1U : 0U};
}

void end_frame(Runtime& self, const XrFrameEndInfo& info) {
    Session& session = *self.session;
    self.require(std::exchange(session.stage, Session::Stage::ended) == Session::Stage::begun,
                 "ended a frame that was not begun");
    self.require(info.displayTime == session.display_time, "ended a frame with another display time");
    for (const auto& [handle, swapchain] : self.swapchains) {
        self.require(swapchain.stage == Swapchain::Stage::released, "ended a frame while holding a swapchain image");
    }
    ++session.frames;
    self.log("frame with " + std::to_string(info.layerCount) + " layers");
}

handscope::Pose head() {
    return handscope::still_hands({}).head.pose;
}

/// STAGE is the room. The script's "local_origin" is a position and a quaternion, xyzw.
handscope::Pose origin_of(const Runtime& self, XrReferenceSpaceType type) {
    const auto local = self.setting("local_origin", std::array<float, 7>{0, 0, 0, 0, 0, 0, 1});
    return type == XR_REFERENCE_SPACE_TYPE_VIEW ? head()
           : type == XR_REFERENCE_SPACE_TYPE_LOCAL
               ? handscope::Pose{{local[0], local[1], local[2]},
                                 glm::quat::wxyz(local[6], local[3], local[4], local[5])}
               : handscope::Pose{};
}

} // namespace

void add_session_functions(Functions& functions) {
    PROVIDE(xrPollEvent, nullptr, [](Runtime& self, auto, auto event) { return poll_event(self, event); });
    PROVIDE(xrCreateSession, nullptr,
            [](Runtime& self, auto, auto info, auto handle) { create_session(self, *info, handle); });
    PROVIDE(xrDestroySession, nullptr, [](Runtime& self, auto handle) {
        self.destroy(handle);
        self.session.reset();
        self.require(self.trackers.empty() && self.swapchains.empty(), "destroyed a session before its children");
    });
    PROVIDE(xrBeginSession, nullptr, [](Runtime& self, auto, auto) {
        self.require(self.session->state == XR_SESSION_STATE_READY && !std::exchange(self.session->running, true),
                     "began a session that was not READY");
    });
    PROVIDE(xrEndSession, nullptr, [](Runtime& self, auto) {
        self.require(self.session->state == XR_SESSION_STATE_STOPPING && std::exchange(self.session->running, false),
                     "ended a session that was not STOPPING");
    });
    PROVIDE(xrEnumerateReferenceSpaces, nullptr, [](Runtime& self, auto, auto capacity, auto count, auto out) {
        std::vector spaces{XR_REFERENCE_SPACE_TYPE_VIEW, XR_REFERENCE_SPACE_TYPE_LOCAL, XR_REFERENCE_SPACE_TYPE_STAGE};
        spaces.resize(self.setting("stage", true) ? 3 : 2);
        answer_list(spaces, capacity, count, out);
    });
    PROVIDE(xrCreateReferenceSpace, nullptr, [](Runtime& self, auto, auto info, auto space) {
        self.require(info->referenceSpaceType != XR_REFERENCE_SPACE_TYPE_STAGE || self.setting("stage", true),
                     "asked for a space that is not offered");
        self.spaces[*space = self.create<XrSpace>()] =
            origin_of(self, info->referenceSpaceType) * handscope::xr::from_xr(info->poseInReferenceSpace);
    });
    PROVIDE(xrDestroySpace, nullptr, [](Runtime& self, auto space) { self.destroy(space); });
    PROVIDE(xrLocateSpace, nullptr, [](Runtime& self, auto space, auto base, auto, auto location) {
        location->locationFlags = self.setting("spaces_lost", false) ? 0 : located;
        location->pose = to_xr(inverse(self.spaces.at(base)) * self.spaces.at(space));
    });
    PROVIDE(xrLocateViews, nullptr, [](Runtime&, auto, auto, auto state, auto capacity, auto count, auto out) {
        state->viewStateFlags = located;
        const auto eye = [](float x) {
            return XrView{
                XR_TYPE_VIEW, nullptr, to_xr(head() * handscope::Pose{{x, 0, 0}}), {-0.8F, 0.8F, 0.8F, -0.8F}};
        };
        answer_list({eye(-0.03F), eye(0.03F)}, capacity, count, out);
    });
    PROVIDE(xrEnumerateEnvironmentBlendModes, nullptr,
            [](Runtime&, auto, auto, auto, auto capacity, auto count, auto out) {
                answer_list({XR_ENVIRONMENT_BLEND_MODE_OPAQUE}, capacity, count, out);
            });
    PROVIDE(xrWaitFrame, nullptr, [](Runtime& self, auto, auto, auto state) { wait_frame(self, state); });
    PROVIDE(xrBeginFrame, nullptr, [](Runtime& self, auto, auto) {
        self.require(std::exchange(self.session->stage, Session::Stage::begun) == Session::Stage::waited,
                     "began a frame without waiting");
    });
    PROVIDE(xrEndFrame, nullptr, [](Runtime& self, auto, auto info) { end_frame(self, *info); });
}

} // namespace scripted
