#pragma once

#include <chrono>
#include <cstdint>

namespace handscope {

#ifdef _WIN32
/// The performance counter. MinGW's steady_clock is the wall clock, which jumps when the time is set.
struct Clock {
    // NOLINTBEGIN(readability-identifier-naming): the standard names these
    using duration = std::chrono::nanoseconds;
    using rep = duration::rep;
    using period = duration::period;
    using time_point = std::chrono::time_point<Clock>;
    // NOLINTEND(readability-identifier-naming)
    static constexpr bool is_steady = true;
    static time_point now();
};
#else
using Clock = std::chrono::steady_clock;
#endif

/// Wakes within about a millisecond. On Windows the standard library's sleep has a grain of 15.6 ms.
void sleep_until(Clock::time_point time);

} // namespace handscope
