#include "tests/runtime/runtime.hpp"

#include <ctime>
#include <thread>

namespace scripted {

namespace {

namespace extension = handscope::xr::extension;
template <class Reading>
using ConvertTime = XrResult(XRAPI_PTR*)(XrInstance, const Reading*, XrTime*);

std::vector<std::string> offered(const Runtime& self) {
    return self.setting("extensions", std::vector<std::string>{});
}

void create_instance(Runtime& self, const XrInstanceCreateInfo& info, XrInstance* instance) {
    self.reload();
    // SteamVR would be launched now.
    self.log("instance");
    refuse_if(self.setting("stopped", false), XR_ERROR_RUNTIME_FAILURE);
    self.require(XR_VERSION_MINOR(info.applicationInfo.apiVersion) == 0, "asked for more than OpenXR 1.0");
    self.require(self.handles.empty(), "created a second instance");
    const std::span names{info.enabledExtensionNames, info.enabledExtensionCount};
    self.enabled = {names.begin(), names.end()};
    for (const std::string& name : self.enabled) {
        refuse_if(self.setting("may_be_probed", false) && !std::ranges::contains(offered(self), name),
                  XR_ERROR_EXTENSION_NOT_PRESENT);
        self.require(std::ranges::contains(offered(self), name), "enabled an extension that is not offered");
    }
    self.has_graphics_requirements = self.binds_controllers = false;
    *instance = self.create<XrInstance>();
}

} // namespace

void add_instance_functions(Functions& functions) {
    PROVIDE(
        xrEnumerateInstanceExtensionProperties, nullptr, [](Runtime& self, auto, auto capacity, auto count, auto out) {
            self.reload();
            std::vector<XrExtensionProperties> all;
            for (const std::string& name : offered(self)) {
                name.copy(all.emplace_back(XR_TYPE_EXTENSION_PROPERTIES).extensionName, XR_MAX_EXTENSION_NAME_SIZE - 1);
                all.back().extensionVersion = 1;
            }
            answer_list(all, capacity, count, out);
        });
    PROVIDE(xrCreateInstance, nullptr,
            [](Runtime& self, auto info, auto instance) { create_instance(self, *info, instance); });
    PROVIDE(xrDestroyInstance, nullptr, [](Runtime& self, auto instance) {
        for (self.reload(); self.setting("hangs_in_destroy", false); self.reload()) {
            std::this_thread::sleep_for(std::chrono::milliseconds{100});
        }
        self.destroy(instance);
        self.require(std::exchange(self.handles, {}).empty(), "left handles for the instance to clean up");
    });
    PROVIDE(xrGetInstanceProperties, nullptr, [](Runtime& self, auto, auto properties) {
        *properties = {XR_TYPE_INSTANCE_PROPERTIES, nullptr, XR_MAKE_VERSION(1, 2, 3)};
        self.setting<std::string>("name", "Scripted").copy(properties->runtimeName, XR_MAX_RUNTIME_NAME_SIZE - 1);
    });
    PROVIDE(xrGetSystem, nullptr, [](Runtime& self, auto, auto, auto system) {
        self.reload();
        refuse_if(!self.setting("headset", true), XR_ERROR_FORM_FACTOR_UNAVAILABLE);
        *system = 1;
    });
    PROVIDE(xrGetSystemProperties, nullptr, [](Runtime& self, auto, auto, XrSystemProperties* properties) {
        std::string_view{"Scripted headset"}.copy(properties->systemName, XR_MAX_SYSTEM_NAME_SIZE - 1);
        if (auto* hands = find_in_chain<XrSystemHandTrackingPropertiesEXT>(
                properties->next, XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT)) {
            self.require(self.has(extension::hand_tracking), "chained hand properties without the extension");
            hands->supportsHandTracking = self.supports_hands() ? XR_TRUE : XR_FALSE;
        }
    });
    PROVIDE(xrStringToPath, nullptr, [](Runtime& self, auto, auto text, auto path) {
        self.paths.emplace_back(text);
        *path = self.paths.size();
    });
#ifdef _WIN32
    // Callers convert only the present moment.
    provide<ConvertTime<std::int64_t>>(functions, "xrConvertWin32PerformanceCounterToTimeKHR", extension::clock,
                                       [](Runtime&, auto, auto, XrTime* time) { *time = now(); });
#else
    provide<ConvertTime<timespec>>(functions, "xrConvertTimespecTimeToTimeKHR", extension::clock,
                                   [](Runtime&, auto, const timespec* clock, XrTime* time) {
                                       *time = clock->tv_sec * 1'000'000'000 + clock->tv_nsec;
                                   });
#endif
}

} // namespace scripted
