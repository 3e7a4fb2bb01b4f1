#include "tests/runtime/runtime.hpp"

namespace scripted {

namespace {

std::string script_path() {
    const char* path = std::getenv("SCRIPTED_RUNTIME");
    return path != nullptr ? path : "";
}

/// XrNegotiateRuntimeRequest, which older SDKs do not ship.
struct RuntimeRequest {
    std::int32_t type;
    std::uint32_t version;
    std::size_t size;
    std::uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr get_function;
};

XrResult XRAPI_CALL get_function(XrInstance /*instance*/, const char* name, PFN_xrVoidFunction* pointer) {
    static const Functions functions = [] {
        Functions all;
        for (const auto add :
             {add_instance_functions, add_session_functions, add_graphics_functions, add_hand_functions}) {
            add(all);
        }
        return all;
    }();
    const auto found = functions.find(name);
    const bool is_offered =
        found != functions.end() && (found->second.extension == nullptr || runtime().has(found->second.extension));
    *pointer = is_offered ? found->second.pointer : nullptr;
    return is_offered ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

} // namespace

Runtime& runtime() {
    static Runtime only;
    return only;
}

void Runtime::reload() {
    script = nlohmann::json::parse(std::ifstream{script_path()});
}

void Runtime::log(const std::string& line) {
    std::ofstream{script_path() + ".log", std::ios::app | std::ios::binary} << line << '\n';
}

void Runtime::require(bool condition, const char* rule) {
    if (!condition) {
        log(std::string{"violation: "} + rule);
        throw Refusal{XR_ERROR_VALIDATION_FAILURE};
    }
}

XrTime now() {
    return handscope::Clock::now().time_since_epoch() / std::chrono::nanoseconds{1};
}

} // namespace scripted

#ifdef _WIN32
#define SCRIPTED_EXPORT [[gnu::dllexport]]
#else
#define SCRIPTED_EXPORT [[gnu::visibility("default")]]
#endif

extern "C" SCRIPTED_EXPORT XrResult xrNegotiateLoaderRuntimeInterface(const void* /*loader*/, void* request) {
    auto& answer = *static_cast<scripted::RuntimeRequest*>(request);
    answer.interface_version = 1;
    answer.api_version = XR_MAKE_VERSION(1, 0, 0);
    answer.get_function = scripted::get_function;
    return XR_SUCCESS;
}
