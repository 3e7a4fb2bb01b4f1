#include "core/base/clock.hpp"

#include "core/base/windows_handle.hpp"

#include <cstdlib>

namespace handscope {

Clock::time_point Clock::now() {
    LARGE_INTEGER ticks{};
    LARGE_INTEGER per_second{};
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&per_second);
    const auto [seconds, rest] = std::div(ticks.QuadPart, per_second.QuadPart);
    return time_point{std::chrono::seconds{seconds} + duration{rest * period::den / per_second.QuadPart}};
}

void sleep_until(Clock::time_point time) {
    using TimerTicks = std::chrono::duration<LONGLONG, std::ratio<1, 10'000'000>>;
    const WindowsHandle timer =
        own_handle(CreateWaitableTimerExW(nullptr, nullptr, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS));
    // A negative time counts from now.
    const LARGE_INTEGER due{.QuadPart = std::chrono::floor<TimerTicks>(Clock::now() - time).count()};
    if (due.QuadPart >= 0) {
        return;
    }
    if (SetWaitableTimer(timer.get(), &due, 0, nullptr, nullptr, FALSE) != FALSE) {
        WaitForSingleObject(timer.get(), INFINITE);
    } else {
        // Windows 10 before 1803 has no such timer.
        Sleep(static_cast<DWORD>(std::chrono::ceil<std::chrono::milliseconds>(TimerTicks{-due.QuadPart}).count()));
    }
}

} // namespace handscope
