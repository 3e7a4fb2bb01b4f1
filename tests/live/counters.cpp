// Stands in front of glibc's allocator, and by the linker's --wrap in front of the Vulkan loader.

#include "tests/live/counters.hpp"

#include <dlfcn.h>
#include <execinfo.h>
#include <unistd.h>
#include <vulkan/vulkan_core.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <span>
#include <string_view>
#include <utility>

namespace handscope::test {

namespace {

struct Counters {
    std::atomic<bool> is_on;
    std::atomic<bool> traces;
    std::atomic<std::size_t> allocations;
    std::atomic<std::size_t> idle_waits;
};

/// malloc carries no context.
Counters& counters() {
    static constinit Counters only;
    return only;
}

bool is_foreign(const void* address) {
    Dl_info found{};
    const std::string_view path = dladdr(address, &found) != 0 ? found.dli_fname : "";
    const std::string_view name = path.substr(path.rfind('/') + 1);
    return name.contains("openxr") || name.contains("scripted_runtime") || name.contains("vulkan");
}

void count_allocation() {
    // The unwinder allocates too.
    static thread_local bool is_inside = false;
    if (!counters().is_on || std::exchange(is_inside, true)) {
        return;
    }
    std::array<void*, 256> stack{};
    const int depth = backtrace(stack.data(), stack.size());
    if (std::ranges::none_of(std::span{stack}.first(depth), is_foreign)) {
        ++counters().allocations;
        backtrace_symbols_fd(stack.data(), counters().traces ? depth : 0, STDERR_FILENO);
    }
    is_inside = false;
}

} // namespace

void start_counting(bool trace) {
    counters().allocations = counters().idle_waits = 0;
    counters().traces = trace;
    counters().is_on = true;
}

Counts stop_counting() {
    counters().is_on = false;
    return {counters().allocations, counters().idle_waits};
}

} // namespace handscope::test

// NOLINTBEGIN(bugprone-reserved-identifier, cppcoreguidelines-owning-memory,
// readability-inconsistent-declaration-parameter-name)
extern "C" {

using handscope::test::count_allocation;
using handscope::test::counters;

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* block, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
VkResult __real_vkDeviceWaitIdle(VkDevice device);
PFN_vkVoidFunction __real_vkGetInstanceProcAddr(VkInstance instance, const char* name);

void* malloc(std::size_t size) noexcept {
    count_allocation();
    return __libc_malloc(size);
}

void* calloc(std::size_t count, std::size_t size) noexcept {
    count_allocation();
    return __libc_calloc(count, size);
}

void* realloc(void* block, std::size_t size) noexcept {
    count_allocation();
    return __libc_realloc(block, size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
    count_allocation();
    return __libc_memalign(alignment, size);
}

int posix_memalign(void** block, std::size_t alignment, std::size_t size) noexcept {
    *block = aligned_alloc(alignment, size);
    return *block != nullptr ? 0 : ENOMEM;
}

VkResult __wrap_vkDeviceWaitIdle(VkDevice device) {
    ++counters().idle_waits;
    return __real_vkDeviceWaitIdle(device);
}

VkResult counted_queue_wait(VkQueue queue) {
    ++counters().idle_waits;
    return vkQueueWaitIdle(queue);
}

PFN_vkVoidFunction counted_device_function(VkDevice device, const char* name) {
    return name == std::string_view{"vkDeviceWaitIdle"}  ? reinterpret_cast<PFN_vkVoidFunction>(__wrap_vkDeviceWaitIdle)
           : name == std::string_view{"vkQueueWaitIdle"} ? reinterpret_cast<PFN_vkVoidFunction>(counted_queue_wait)
                                                         : vkGetDeviceProcAddr(device, name);
}

PFN_vkVoidFunction __wrap_vkGetInstanceProcAddr(VkInstance instance, const char* name) {
    return name == std::string_view{"vkGetDeviceProcAddr"}
               ? reinterpret_cast<PFN_vkVoidFunction>(counted_device_function)
               : __real_vkGetInstanceProcAddr(instance, name);
}
}
// NOLINTEND(bugprone-reserved-identifier, cppcoreguidelines-owning-memory,
// readability-inconsistent-declaration-parameter-name)
