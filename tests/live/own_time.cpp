#include "tests/live/counters.hpp"

#include <openxr/openxr.h>

#include <ctime>

namespace handscope::test {

namespace {

double thread_cpu_ms() {
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return 1e3 * static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e6;
}

double& runtime_cpu_ms() {
    static thread_local double total = 0;
    return total;
}

XrResult in_runtime(auto function, auto... arguments) {
    runtime_cpu_ms() -= thread_cpu_ms();
    const XrResult result = function(arguments...);
    runtime_cpu_ms() += thread_cpu_ms();
    return result;
}

} // namespace

double own_cpu_ms() {
    return thread_cpu_ms() - runtime_cpu_ms();
}

} // namespace handscope::test

// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C" {

decltype(xrPollEvent) __real_xrPollEvent;
decltype(xrWaitFrame) __real_xrWaitFrame;
decltype(xrEndFrame) __real_xrEndFrame;

XrResult __wrap_xrPollEvent(XrInstance instance, XrEventDataBuffer* event) {
    return handscope::test::in_runtime(__real_xrPollEvent, instance, event);
}

XrResult __wrap_xrWaitFrame(XrSession session, const XrFrameWaitInfo* info, XrFrameState* state) {
    return handscope::test::in_runtime(__real_xrWaitFrame, session, info, state);
}

XrResult __wrap_xrEndFrame(XrSession session, const XrFrameEndInfo* info) {
    return handscope::test::in_runtime(__real_xrEndFrame, session, info);
}
}
// NOLINTEND(bugprone-reserved-identifier)
