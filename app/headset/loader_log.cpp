#include "app/headset/loader_log.hpp"

#include "app/platform/child.hpp"
#include "app/platform/system.hpp"

#include <openxr/openxr.h>

#include <cstdlib>

namespace handscope {

namespace {

constexpr const char* loader_logging = "XR_LOADER_DEBUG";

} // namespace

void silence_loader() {
    if (std::getenv(loader_logging) == nullptr) {
        platform::set_variable(loader_logging, "none");
    }
}

std::string read_loader_log() {
    const auto result = platform::run_child({loader_command}, platform::Stream::errors, std::chrono::seconds{3});
    return result ? result->output : "";
}

void write_loader_log() {
    platform::act_as_child();
    platform::set_variable(loader_logging, "error");
    std::uint32_t count = 0;
    xrEnumerateInstanceExtensionProperties(nullptr, 0, &count, nullptr);
}

} // namespace handscope
