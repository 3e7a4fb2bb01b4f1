#include "app/platform/system.hpp"

#include <atomic>

namespace handscope::platform {

namespace {

std::atomic<bool>& stop_flag() {
    // A signal handler can reach nothing but a static.
    static std::atomic<bool> flag = false;
    return flag;
}

} // namespace

void request_stop() {
    stop_flag() = true;
}

bool stop_requested() {
    return stop_flag();
}

} // namespace handscope::platform
