// An API layer that supplies hands, as Ultraleap's does: it answers the hand calls itself, with active hands. With
// HAND_LAYER_HIDES_EXTENSION set, it also keeps the extension from those beneath it.

#include "app/layer/loader_interface.hpp"

#include <cstdlib>
#include <string_view>
#include <vector>

namespace {

namespace loader = handscope::layer::loader;

/// OpenXR's entry points carry no context.
PFN_xrGetInstanceProcAddr& beneath() {
    static PFN_xrGetInstanceProcAddr function = nullptr;
    return function;
}

XrResult XRAPI_CALL create_instance(const XrInstanceCreateInfo* info, const loader::CreateInfo* chain,
                                    XrInstance* instance) {
    std::vector<const char*> names{info->enabledExtensionNames,
                                   info->enabledExtensionNames + info->enabledExtensionCount};
    if (std::getenv("HAND_LAYER_HIDES_EXTENSION") != nullptr) {
        std::erase(names, std::string_view{XR_EXT_HAND_TRACKING_EXTENSION_NAME});
    }
    XrInstanceCreateInfo passed = *info;
    passed.enabledExtensionNames = names.data();
    passed.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
    loader::CreateInfo rest = *chain;
    rest.link = chain->link->next;
    beneath() = chain->link->get_function;
    return chain->link->create_instance(&passed, &rest, instance);
}

XrResult XRAPI_CALL succeed() {
    return XR_SUCCESS;
}

XrResult XRAPI_CALL support_hands(XrInstance /*instance*/, XrSystemId /*system*/, XrSystemProperties* properties) {
    if (auto* hands = static_cast<XrSystemHandTrackingPropertiesEXT*>(properties->next)) {
        hands->supportsHandTracking = XR_TRUE;
    }
    return XR_SUCCESS;
}

XrResult XRAPI_CALL locate(XrHandTrackerEXT /*tracker*/, const void* /*info*/, XrHandJointLocationsEXT* answer) {
    answer->isActive = XR_TRUE;
    return XR_SUCCESS;
}

XrResult XRAPI_CALL get_function(XrInstance instance, const char* name, PFN_xrVoidFunction* function) {
    const std::string_view wanted = name;
    if (wanted == "xrCreateHandTrackerEXT" || wanted == "xrDestroyHandTrackerEXT") {
        *function = reinterpret_cast<PFN_xrVoidFunction>(succeed);
    } else if (wanted == "xrGetSystemProperties") {
        *function = reinterpret_cast<PFN_xrVoidFunction>(support_hands);
    } else if (wanted == "xrLocateHandJointsEXT") {
        *function = reinterpret_cast<PFN_xrVoidFunction>(locate);
    } else if (wanted == "xrGetInstanceProcAddr") {
        *function = reinterpret_cast<PFN_xrVoidFunction>(get_function);
    } else {
        return beneath()(instance, name, function);
    }
    return XR_SUCCESS;
}

} // namespace

// MinGW exports every function of a library that marks none.
extern "C" XrResult XRAPI_CALL xrNegotiateLoaderApiLayerInterface(const loader::Offer* /*offer*/,
                                                                  const char* /*layer_name*/, loader::Answer* answer) {
    answer->interface_version = loader::interface_version;
    answer->api_version = XR_MAKE_VERSION(1, 0, 0);
    answer->get_function = get_function;
    answer->create_instance = create_instance;
    return XR_SUCCESS;
}
