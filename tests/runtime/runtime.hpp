#pragma once

#include "app/headset/openxr_vulkan.hpp"
#include "core/base/clock.hpp"

#include <nlohmann/json.hpp>

#include <deque>
#include <fstream>
#include <map>
#include <set>

/// An OpenXR runtime that follows a script and is strict about how it is called. The script is the
/// JSON file that SCRIPTED_RUNTIME names, read again as the app polls, so a test can change it at any
/// time. What happens goes to that name plus ".log"; a broken rule is a line that starts "violation".
namespace scripted {

struct Swapchain {
    VkImage image = VK_NULL_HANDLE;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    enum class Stage : std::uint8_t { released, acquired, waited } stage = Stage::released;
    bool has_timed_out = false;
};

struct Tracker {
    handscope::Side side = handscope::Side::left;
    std::vector<XrHandTrackingDataSourceEXT> sources;
};

struct Session {
    XrSessionState state = XR_SESSION_STATE_UNKNOWN;
    bool running = false;
    /// Null when headless.
    VkDevice device = VK_NULL_HANDLE;
    enum class Stage : std::uint8_t { ended, waited, begun } stage = Stage::ended;
    XrTime display_time = 0;
    bool has_located = false;
    bool has_actions = false;
    bool has_synced = false;
    /// When the actions were last synced with a controller bound.
    XrTime controllers_read_at = 0;
    int space_changes = 0;
    std::size_t frames = 0;
};

struct Runtime {
    void reload();
    void log(const std::string& line);
    /// Logs a violation unless the condition holds, and then fails the call.
    void require(bool condition, const char* rule);
    bool has(const char* extension) const { return enabled.contains(extension); }

    /// "only_controllers" plays VDXR with optical hands off: it has hands only for an app that enables the data source.
    bool supports_hands() const {
        return setting("only_controllers", false) ? has(handscope::xr::extension::data_source)
                                                  : setting("supports_hands", true);
    }
    bool gives_controllers() const { return setting("controllers", false) || setting("only_controllers", false); }

    template <class Value>
    Value setting(const char* key, const Value& otherwise) const {
        return script.value(key, otherwise);
    }

    template <class Handle>
    Handle create() {
        handles.insert(++last_handle);
        return std::bit_cast<Handle>(last_handle);
    }

    template <class Handle>
    void destroy(Handle handle) {
        require(handles.erase(std::bit_cast<std::uint64_t>(handle)) == 1, "destroyed a handle that does not exist");
    }

    nlohmann::json script = nlohmann::json::object();
    std::set<std::string> enabled;
    std::set<std::uint64_t> handles;
    std::uint64_t last_handle = 0;
    bool has_graphics_requirements = false;
    VkPhysicalDevice named_gpu = VK_NULL_HANDLE;
    std::optional<Session> session;
    std::map<XrSwapchain, Swapchain> swapchains;
    std::map<XrHandTrackerEXT, Tracker> trackers;
    /// Each space's origin in the room.
    std::map<XrSpace, handscope::Pose> spaces;
    std::vector<std::string> paths;
    bool binds_controllers = false;
};

/// OpenXR's entry points carry no context.
Runtime& runtime();

/// Thrown to fail a call.
struct Refusal : std::exception {
    explicit Refusal(XrResult code) : result{code} {}
    XrResult result;
};

inline void refuse_if(bool condition, XrResult result) {
    if (condition) {
        throw Refusal{result};
    }
}

struct Function {
    PFN_xrVoidFunction pointer;
    /// Null for the core API.
    const char* extension;
};
using Functions = std::map<std::string, Function>;

/// Makes an entry point of a lambda that takes the runtime and the call's arguments, and returns
/// nothing or a result.
template <class Pointer, class Body>
struct Entry;

template <class Body, class... Args>
struct Entry<XrResult(XRAPI_PTR*)(Args...), Body> {
    static XrResult XRAPI_CALL call(Args... args) {
        try {
            if constexpr (std::is_void_v<std::invoke_result_t<Body, Runtime&, Args...>>) {
                Body{}(runtime(), args...);
                return XR_SUCCESS;
            } else {
                return Body{}(runtime(), args...);
            }
        } catch (const Refusal& refusal) {
            return refusal.result;
        }
    }
};

template <class Pointer, class Body>
void provide(Functions& functions, const char* name, const char* extension, Body /*body*/) {
    functions[name] = {reinterpret_cast<PFN_xrVoidFunction>(&Entry<Pointer, Body>::call), extension};
}
#define PROVIDE(name, extension, ...) provide<PFN_##name>(functions, #name, extension, __VA_ARGS__)

void add_instance_functions(Functions& functions);
void add_session_functions(Functions& functions);
void add_graphics_functions(Functions& functions);
void add_hand_functions(Functions& functions);

template <class Element>
void answer_list(const std::vector<Element>& all, std::uint32_t capacity, std::uint32_t* count, Element* out) {
    *count = static_cast<std::uint32_t>(all.size());
    refuse_if(capacity > 0 && capacity < all.size(), XR_ERROR_SIZE_INSUFFICIENT);
    std::copy_n(all.begin(), std::min<std::size_t>(capacity, all.size()), out);
}

/// The struct of that type in a chain, or null.
template <class Struct>
Struct* find_in_chain(const void* next, XrStructureType type) {
    auto* link = static_cast<XrBaseOutStructure*>(const_cast<void*>(next));
    while (link != nullptr && link->type != type) {
        link = link->next;
    }
    return reinterpret_cast<Struct*>(link);
}

XrTime now();

inline XrPosef to_xr(const handscope::Pose& pose) {
    const auto [at, q] = pose;
    return {{q.x, q.y, q.z, q.w}, {at.x, at.y, at.z}};
}

} // namespace scripted
