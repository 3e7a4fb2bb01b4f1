// A plain, headless OpenXR program that knows nothing of Handscope. Arguments are NAME=VALUE:
//   out        a file that gets one Record for each locate call
//   frames     how many to locate (20), or `until`: a file whose appearance ends the run
//   step       nanoseconds between the times that it asks for, from `start` on; without it, the clock
//   sleep      microseconds between frames (0 with `step`, else 3000)
//   space      view, local or stage; `offset=1` moves and turns it
//   views      1 also locates the eyes
//   threads    2 gives each hand a thread
//   instances  how many to run, one after the other
//   mistake    no-extension, no-session, no-tracker, no-locate, zero-time or few-joints
//   engine     the name that it gives
//   status     its exit status
//   layer      an API layer that it demands
//   plain      1 leaves XR_EXT_hand_tracking_data_source out, as most games do

#ifdef _WIN32
#define XR_USE_PLATFORM_WIN32
#include <windows.h>

#include <unknwn.h>
#else
#define XR_USE_TIMESPEC
#include <ctime>
#endif

#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <mutex>
#include <span>
#include <thread>
#include <vector>

namespace {

#ifdef _WIN32
constexpr const char* clock_extension = XR_KHR_WIN32_CONVERT_PERFORMANCE_COUNTER_TIME_EXTENSION_NAME;
#else
constexpr const char* clock_extension = XR_KHR_CONVERT_TIMESPEC_TIME_EXTENSION_NAME;
#endif

// XR_EXT_hand_tracking_data_source, which older SDKs lack.
constexpr std::string_view data_source_extension = "XR_EXT_hand_tracking_data_source";
struct SourceRequest {
    std::int32_t type = 1000428000;
    const void* next = nullptr;
    std::uint32_t count = 0;
    const std::int32_t* sources = nullptr;
};
struct SourceState {
    std::int32_t type = 1000428001;
    void* next = nullptr;
    XrBool32 is_active = XR_FALSE;
    std::int32_t source = 0;
};

struct Record {
    XrTime time;
    std::int32_t side;
    XrResult result;
    XrBool32 is_active;
    std::int32_t source;
    std::array<XrHandJointLocationEXT, XR_HAND_JOINT_COUNT_EXT> joints;
    std::array<XrHandJointVelocityEXT, XR_HAND_JOINT_COUNT_EXT> velocities;
};

struct Options {
    std::string text(const char* name) const { return values.contains(name) ? values.at(name) : ""; }
    std::int64_t number(const char* name, std::int64_t otherwise = 0) const {
        return values.contains(name) ? std::stoll(values.at(name)) : otherwise;
    }
    bool errs_by(std::string_view mistake) const { return text("mistake") == mistake; }

    std::map<std::string, std::string> values;
};

void check(XrResult result, const char* call) {
    if (XR_FAILED(result)) {
        throw std::runtime_error{std::string{call} + " returned " + std::to_string(result)};
    }
}
#define CHECK(call) check(call, #call)

class Client {
public:
    Client(const Options& options, std::ofstream& out) : options_{options}, out_{out} {}

    void run() {
        create_instance();
        const XrSystemGetInfo wanted{XR_TYPE_SYSTEM_GET_INFO, nullptr, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
        XrSystemId system = 0;
        CHECK(xrGetSystem(instance_, &wanted, &system));
        if (!options_.errs_by("no-session")) {
            const XrSessionCreateInfo info{XR_TYPE_SESSION_CREATE_INFO, nullptr, 0, system};
            CHECK(xrCreateSession(instance_, &info, &session_));
            poll();
            play(has_hands_ && supports_hands(system) && !options_.errs_by("no-tracker"));
            CHECK(xrDestroySession(session_));
        }
        CHECK(xrDestroyInstance(instance_));
    }

private:
    template <class Function>
    Function function(const char* name) const {
        PFN_xrVoidFunction found = nullptr;
        check(xrGetInstanceProcAddr(instance_, name, &found), name);
        return reinterpret_cast<Function>(found);
    }
#define FUNCTION(name) function<PFN_##name>(#name)

    void create_instance() {
        std::uint32_t count = 0;
        CHECK(xrEnumerateInstanceExtensionProperties(nullptr, 0, &count, nullptr));
        std::vector<XrExtensionProperties> offers(count, {XR_TYPE_EXTENSION_PROPERTIES});
        CHECK(xrEnumerateInstanceExtensionProperties(nullptr, count, &count, offers.data()));
        std::vector<const char*> names{"XR_MND_headless", clock_extension};
        const auto enable = [&](std::string_view name) {
            const auto offer =
                std::ranges::find_if(offers, [&](const auto& each) { return each.extensionName == name; });
            if (offer != offers.end()) {
                names.push_back(offer->extensionName);
            }
            return offer != offers.end();
        };
        has_hands_ = !options_.errs_by("no-extension") && enable("XR_EXT_hand_tracking");
        has_source_ = has_hands_ && options_.number("plain") == 0 && enable(data_source_extension);
        const std::string layer = options_.text("layer");
        const char* layer_name = layer.c_str();
        XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                  .applicationInfo = {"Plain client", 1, "", 1, XR_MAKE_VERSION(1, 0, 0)},
                                  .enabledApiLayerCount = layer.empty() ? 0U : 1U,
                                  .enabledApiLayerNames = &layer_name,
                                  .enabledExtensionCount = static_cast<std::uint32_t>(names.size()),
                                  .enabledExtensionNames = names.data()};
        options_.text("engine").copy(info.applicationInfo.engineName, XR_MAX_ENGINE_NAME_SIZE - 1);
        CHECK(xrCreateInstance(&info, &instance_));
    }

    bool supports_hands(XrSystemId system) const {
        XrSystemHandTrackingPropertiesEXT hands{XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
        XrSystemProperties properties{XR_TYPE_SYSTEM_PROPERTIES, &hands};
        CHECK(xrGetSystemProperties(instance_, system, &properties));
        return hands.supportsHandTracking != XR_FALSE;
    }

    void poll() const {
        XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};
        for (; xrPollEvent(instance_, &event) == XR_SUCCESS; event = {XR_TYPE_EVENT_DATA_BUFFER}) {
            if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED &&
                reinterpret_cast<XrEventDataSessionStateChanged&>(event).state == XR_SESSION_STATE_READY) {
                const XrSessionBeginInfo info{XR_TYPE_SESSION_BEGIN_INFO, nullptr, stereo};
                CHECK(xrBeginSession(session_, &info));
            }
        }
    }

    XrTime now() const {
        XrTime time = 0;
#ifdef _WIN32
        LARGE_INTEGER clock{};
        QueryPerformanceCounter(&clock);
        CHECK(FUNCTION(xrConvertWin32PerformanceCounterToTimeKHR)(instance_, &clock, &time));
#else
        timespec clock{};
        clock_gettime(CLOCK_MONOTONIC, &clock);
        CHECK(FUNCTION(xrConvertTimespecTimeToTimeKHR)(instance_, &clock, &time));
#endif
        return time;
    }

    void create_space() {
        const std::string name = options_.text("space");
        const XrReferenceSpaceCreateInfo info{
            XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr,
            name == "view"    ? XR_REFERENCE_SPACE_TYPE_VIEW
            : name == "local" ? XR_REFERENCE_SPACE_TYPE_LOCAL
                              : XR_REFERENCE_SPACE_TYPE_STAGE,
            options_.number("offset") != 0 ? XrPosef{{0, 0.6F, 0, 0.8F}, {1, 0.5F, -2}} : XrPosef{{0, 0, 0, 1}}};
        CHECK(xrCreateReferenceSpace(session_, &info, &space_));
    }

    XrHandTrackerEXT create_tracker(XrHandEXT hand) const {
        constexpr std::array<std::int32_t, 2> both{1, 2};
        const SourceRequest sources{.count = both.size(), .sources = both.data()};
        const XrHandTrackerCreateInfoEXT info{XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT, has_source_ ? &sources : nullptr,
                                              hand, XR_HAND_JOINT_SET_DEFAULT_EXT};
        XrHandTrackerEXT tracker{};
        CHECK(FUNCTION(xrCreateHandTrackerEXT)(session_, &info, &tracker));
        return tracker;
    }

    void locate(XrHandTrackerEXT tracker, int side, XrTime time) {
        Record record{time, side};
        SourceState source;
        const std::uint32_t count = options_.errs_by("few-joints") ? 21 : XR_HAND_JOINT_COUNT_EXT;
        XrHandJointVelocitiesEXT moving{XR_TYPE_HAND_JOINT_VELOCITIES_EXT, has_source_ ? &source : nullptr, count,
                                        record.velocities.data()};
        XrHandJointLocationsEXT located{XR_TYPE_HAND_JOINT_LOCATIONS_EXT, &moving, XR_FALSE, count,
                                        record.joints.data()};
        const XrHandJointsLocateInfoEXT info{XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, nullptr, space_,
                                             options_.errs_by("zero-time") ? 0 : time};
        record.result = FUNCTION(xrLocateHandJointsEXT)(tracker, &info, &located);
        record.is_active = located.isActive;
        record.source = source.is_active != XR_FALSE ? source.source : 0;
        const std::scoped_lock lock{out_mutex_};
        out_.write(reinterpret_cast<const char*>(&record), sizeof record).flush();
    }

    void locate_eyes(XrTime time) const {
        const XrViewLocateInfo info{XR_TYPE_VIEW_LOCATE_INFO, nullptr, stereo, time, space_};
        XrViewState state{XR_TYPE_VIEW_STATE};
        std::array<XrView, 2> views{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
        std::uint32_t count = 0;
        CHECK(xrLocateViews(session_, &info, &state, views.size(), &count, views.data()));
    }

    void play(bool with_trackers) {
        create_space();
        std::vector<XrHandTrackerEXT> trackers;
        if (with_trackers) {
            trackers = {create_tracker(XR_HAND_LEFT_EXT), create_tracker(XR_HAND_RIGHT_EXT)};
        }
        const XrDuration step = options_.number("step");
        const XrTime start = options_.number("start", now());
        const std::string until = options_.text("until");
        for (int frame = 0; until.empty() ? frame < options_.number("frames", 20) : !std::filesystem::exists(until);
             ++frame) {
            poll();
            const XrTime time = step != 0 ? start + frame * step : now();
            if (options_.number("views") != 0) {
                locate_eyes(time);
            }
            if (with_trackers && options_.number("threads") == 2) {
                const std::jthread left{[&] { locate(trackers[0], 0, time); }};
                locate(trackers[1], 1, time);
            } else if (with_trackers && !options_.errs_by("no-locate")) {
                locate(trackers[0], 0, time);
                locate(trackers[1], 1, time);
            }
            std::this_thread::sleep_for(std::chrono::microseconds{options_.number("sleep", step != 0 ? 0 : 3000)});
        }
        for (XrHandTrackerEXT tracker : trackers) {
            CHECK(FUNCTION(xrDestroyHandTrackerEXT)(tracker));
        }
        CHECK(xrDestroySpace(space_));
    }

    static constexpr XrViewConfigurationType stereo = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;

    const Options& options_;
    std::ofstream& out_;
    std::mutex out_mutex_;
    XrInstance instance_{};
    XrSession session_{};
    XrSpace space_{};
    bool has_hands_ = false;
    bool has_source_ = false;
};

} // namespace

int main(int argc, char** argv) {
    try {
        Options options;
        for (const std::string_view argument : std::span{argv + 1, argv + argc}) {
            const std::size_t sign = argument.find('=');
            options.values.emplace(argument.substr(0, sign), argument.substr(sign + 1));
        }
        std::ofstream out{options.text("out"), std::ios::binary};
        for (int instance = 0; instance < options.number("instances", 1); ++instance) {
            Client{options, out}.run();
        }
        std::cout << "The client is done.\n";
        return static_cast<int>(options.number("status"));
    } catch (const std::exception& error) {
        std::cerr << "client: " << error.what() << '\n';
        return 70;
    }
}
