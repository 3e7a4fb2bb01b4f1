#ifdef _WIN32
#define XR_USE_PLATFORM_WIN32
#include <windows.h>

#include <unknwn.h>
#else
#define XR_USE_TIMESPEC
#include <ctime>
#endif

#include "core/xr/instance.hpp"

#include <openxr/openxr_platform.h>

#include <algorithm>

namespace handscope::xr {

namespace {

#ifdef _WIN32
constexpr const char* convert_time_name = "xrConvertWin32PerformanceCounterToTimeKHR";
#else
constexpr const char* convert_time_name = "xrConvertTimespecTimeToTimeKHR";
#endif

} // namespace

std::vector<std::string> offered_extensions() {
    std::vector<std::string> names;
    const auto list = [](auto... array) { return xrEnumerateInstanceExtensionProperties(nullptr, array...); };
    for (const auto& offer : enumerate("xrEnumerateInstanceExtensionProperties",
                                       XrExtensionProperties{XR_TYPE_EXTENSION_PROPERTIES}, list)) {
        names.emplace_back(offer.extensionName);
    }
    std::ranges::sort(names);
    return names;
}

std::vector<std::string> installed_layers() {
    std::vector<std::string> names;
    for (const auto& layer :
         enumerate("xrEnumerateApiLayerProperties", XrApiLayerProperties{XR_TYPE_API_LAYER_PROPERTIES},
                   xrEnumerateApiLayerProperties)) {
        names.emplace_back(layer.layerName);
    }
    return names;
}

Instance::Instance(std::vector<std::string> extensions) : extensions_{std::move(extensions)} {
    std::vector<const char*> names(extensions_.size());
    std::ranges::transform(extensions_, names.begin(), &std::string::c_str);
    // Asking for 1.1 has failed on SteamVR, and nothing here needs it.
    const XrInstanceCreateInfo info{.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                    .applicationInfo = {"Handscope", 1, "Handscope", 1, XR_MAKE_VERSION(1, 0, 0)},
                                    .enabledExtensionCount = static_cast<std::uint32_t>(names.size()),
                                    .enabledExtensionNames = names.data()};
    check(xrCreateInstance(&info, handle_.out()), "xrCreateInstance");
    if (has(extension::clock)) {
        convert_time_ = function<PFN_xrVoidFunction>(convert_time_name);
    }
}

bool Instance::has(std::string_view extension) const {
    return std::ranges::contains(extensions_, extension);
}

XrInstanceProperties Instance::properties() const {
    XrInstanceProperties properties{XR_TYPE_INSTANCE_PROPERTIES};
    check(xrGetInstanceProperties(handle(), &properties), "xrGetInstanceProperties");
    return properties;
}

XrPath Instance::path(const std::string& text) const {
    XrPath path = XR_NULL_PATH;
    check(xrStringToPath(handle(), text.c_str(), &path), "xrStringToPath");
    return path;
}

std::optional<XrSystemId> Instance::find_headset() const {
    const XrSystemGetInfo info{.type = XR_TYPE_SYSTEM_GET_INFO, .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSystemId system = XR_NULL_SYSTEM_ID;
    const XrResult result = xrGetSystem(handle(), &info, &system);
    if (result == XR_ERROR_FORM_FACTOR_UNAVAILABLE) {
        return std::nullopt;
    }
    check(result, "xrGetSystem");
    return system;
}

std::optional<XrEventDataBuffer> Instance::next_event() const {
    XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};
    if (check(xrPollEvent(handle(), &event), "xrPollEvent") == XR_EVENT_UNAVAILABLE) {
        return std::nullopt;
    }
    if (event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING) {
        throw CallFailed{"xrPollEvent", XR_ERROR_INSTANCE_LOST};
    }
    return event;
}

XrTime Instance::now() const {
#ifdef _WIN32
    LARGE_INTEGER clock{};
    QueryPerformanceCounter(&clock);
    const auto convert = reinterpret_cast<PFN_xrConvertWin32PerformanceCounterToTimeKHR>(convert_time_);
#else
    timespec clock{};
    clock_gettime(CLOCK_MONOTONIC, &clock);
    const auto convert = reinterpret_cast<PFN_xrConvertTimespecTimeToTimeKHR>(convert_time_);
#endif
    XrTime time = 0;
    check(convert(handle(), &clock, &time), convert_time_name);
    return time;
}

} // namespace handscope::xr
