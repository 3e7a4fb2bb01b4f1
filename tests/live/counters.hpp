#pragma once

#include <cstddef>

namespace handscope::test {

struct Counts {
    /// Calls of malloc and its kin on any thread, except from within the OpenXR or Vulkan libraries.
    std::size_t allocations = 0;
    /// Calls of vkQueueWaitIdle and vkDeviceWaitIdle.
    std::size_t idle_waits = 0;
};

/// With `trace`, each allocation's stack goes to stderr.
void start_counting(bool trace);
Counts stop_counting();

/// This thread's CPU time, less that in the runtime's xrPollEvent, xrWaitFrame and xrEndFrame, where the
/// scripted one reads its script, sleeps and writes its log.
double own_cpu_ms();

} // namespace handscope::test
