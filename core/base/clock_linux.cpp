#include "core/base/clock.hpp"

#include <thread>

namespace handscope {

void sleep_until(Clock::time_point time) {
    std::this_thread::sleep_until(time);
}

} // namespace handscope
