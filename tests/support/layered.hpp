#pragma once

#include "app/layer/channel.hpp"
#include "app/layer/loader_interface.hpp"
#include "app/layer/shared_memory.hpp"
#include "app/platform/system.hpp"

#include <cstdlib>
#include <map>

/// Drives the layer inside this process, as the loader and a game would.
namespace handscope::test {

/// A channel, announced in this process's environment.
class OpenChannel {
public:
    explicit OpenChannel(const char* variable = layer::watch_variable) : variable_{variable} {
        (*this)->format = layer::Channel::expected_format;
        platform::set_variable(variable, std::to_string(std::to_underlying(memory_.address())).c_str());
    }
    OpenChannel(const OpenChannel&) = delete;
    OpenChannel& operator=(const OpenChannel&) = delete;
    ~OpenChannel() { platform::set_variable(variable_, ""); }

    layer::Channel* operator->() const { return static_cast<layer::Channel*>(memory_.data()); }
    layer::Channel& operator*() const { return *operator->(); }

private:
    const char* variable_;
    layer::SharedMemory memory_ = layer::SharedMemory::create(sizeof(layer::Channel)).value();
};

struct Beneath {
    PFN_xrGetInstanceProcAddr get_function;
    layer::loader::CreateInstance create_instance;
};

/// A runtime that does next to nothing, for any number of instances and threads. A joint's x is the
/// time that was asked for. Every space lies one metre along x from any other, and spins about y.
inline Beneath idle_runtime() {
    static constexpr auto create = []<class Handle>(auto, auto, Handle* handle) {
        static std::atomic<std::uint64_t> last;
        *handle = std::bit_cast<Handle>(++last);
        return XR_SUCCESS;
    };
    static constexpr auto succeed = [](auto...) { return XR_SUCCESS; };
    static constexpr auto locate = [](XrHandTrackerEXT, const XrHandJointsLocateInfoEXT* info,
                                      XrHandJointLocationsEXT* out) {
        out->isActive = XR_TRUE;
        out->jointLocations[0].pose.position.x = out->jointLocations[joint_count - 1].pose.position.x =
            static_cast<float>(info->time);
        return XR_SUCCESS;
    };
    static constexpr auto locate_space = [](XrSpace, XrSpace, XrTime, XrSpaceLocation* out) {
        out->locationFlags = fully_tracked.bits;
        out->pose = {{0, 0, 0, 1}, {1, 0, 0}};
        *static_cast<XrSpaceVelocity*>(out->next) = {
            XR_TYPE_SPACE_VELOCITY, nullptr, both_velocities.bits, {}, {0, 1, 0}};
        return XR_SUCCESS;
    };
#define OFFER(name, body)                                                                                              \
    {                                                                                                                  \
        #name, reinterpret_cast<PFN_xrVoidFunction>(PFN_##name{body})                                                  \
    }
    static const std::map<std::string_view, PFN_xrVoidFunction> functions{OFFER(xrGetInstanceProperties, succeed),
                                                                          OFFER(xrDestroyInstance, succeed),
                                                                          OFFER(xrGetSystem, succeed),
                                                                          OFFER(xrGetSystemProperties, succeed),
                                                                          OFFER(xrCreateSession, create),
                                                                          OFFER(xrCreateReferenceSpace, create),
                                                                          OFFER(xrEnumerateReferenceSpaces, succeed),
                                                                          OFFER(xrCreateHandTrackerEXT, create),
                                                                          OFFER(xrLocateHandJointsEXT, locate),
                                                                          OFFER(xrLocateSpace, locate_space)};
#undef OFFER
    return {[](XrInstance, const char* name, PFN_xrVoidFunction* function) {
                *function = functions.contains(name) ? functions.at(name) : nullptr;
                return *function != nullptr ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
            },
            create};
}

/// A headless instance with a session, a space and a tracker for each hand, all made through the layer.
class LayeredGame {
public:
    explicit LayeredGame(const Beneath& beneath, XrReferenceSpaceType space = XR_REFERENCE_SPACE_TYPE_STAGE) {
        namespace loader = layer::loader;
        const loader::Offer offer{.oldest_interface = 1, .newest_interface = 1};
        xr::check(xrNegotiateLoaderApiLayerInterface(&offer, "", &layer_), "negotiating");
        loader::Link link{.get_function = beneath.get_function, .create_instance = beneath.create_instance};
        const loader::CreateInfo chain{.link = &link};
        const std::array names{xr::extension::hand_tracking, xr::extension::headless};
        const XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                        .applicationInfo = {"Layered", 1, "", 1, XR_MAKE_VERSION(1, 0, 0)},
                                        .enabledExtensionCount = names.size(),
                                        .enabledExtensionNames = names.data()};
        xr::check(layer_.create_instance(&info, &chain, &instance_), "xrCreateInstance");

#define CALL(name, ...) xr::check(function<PFN_##name>(layer_.get_function, #name)(__VA_ARGS__), #name)
        const XrSystemGetInfo headset{XR_TYPE_SYSTEM_GET_INFO, nullptr, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
        XrSessionCreateInfo session_info{XR_TYPE_SESSION_CREATE_INFO};
        XrSession session{};
        CALL(xrGetSystem, instance_, &headset, &session_info.systemId);
        CALL(xrCreateSession, instance_, &session_info, &session);
        const XrReferenceSpaceCreateInfo space_info{
            XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, space, {{0, 0, 0, 1}}};
        CALL(xrCreateReferenceSpace, session, &space_info, &space_);
        for (const Side side : both_sides) {
            const XrHandTrackerCreateInfoEXT hand{XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, nullptr,
                                                  side == Side::left ? XR_HAND_LEFT_EXT : XR_HAND_RIGHT_EXT};
            CALL(xrCreateHandTrackerEXT, session, &hand, &trackers_[side]);
        }
#undef CALL
        through_layer = function<PFN_xrLocateHandJointsEXT>(layer_.get_function, "xrLocateHandJointsEXT");
        direct = function<PFN_xrLocateHandJointsEXT>(beneath.get_function, "xrLocateHandJointsEXT");
    }
    LayeredGame(const LayeredGame&) = delete;
    LayeredGame& operator=(const LayeredGame&) = delete;
    ~LayeredGame() { function<PFN_xrDestroyInstance>(layer_.get_function, "xrDestroyInstance")(instance_); }

    XrResult locate(PFN_xrLocateHandJointsEXT call, Side side, XrTime time, layer::HandData& hand) const {
        XrHandJointVelocitiesEXT moving{XR_TYPE_HAND_JOINT_VELOCITIES_EXT, nullptr, joint_count,
                                        hand.velocities.data()};
        XrHandJointLocationsEXT located{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, &moving, XR_FALSE, joint_count,
                                        hand.joints.data()};
        const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, space_, time};
        const XrResult result = call(trackers_[side], &info, &located);
        hand.is_active = located.isActive;
        return result;
    }

    layer::HandData locate(Side side, XrTime time) const {
        layer::HandData hand{};
        xr::check(locate(through_layer, side, time, hand), "xrLocateHandJointsEXT");
        return hand;
    }

    PFN_xrLocateHandJointsEXT through_layer = nullptr;
    PFN_xrLocateHandJointsEXT direct = nullptr;

private:
    template <class Function>
    Function function(PFN_xrGetInstanceProcAddr get, const char* name) const {
        PFN_xrVoidFunction found = nullptr;
        get(instance_, name, &found);
        return reinterpret_cast<Function>(found);
    }

    layer::loader::Answer layer_{.header = {.size = sizeof(layer::loader::Answer)}};
    XrInstance instance_{};
    XrSpace space_{};
    PerSide<XrHandTrackerEXT> trackers_;
};

} // namespace handscope::test
