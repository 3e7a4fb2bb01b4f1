#include "core/xr/api.hpp"
#include "core/xr/frame_queue.hpp"
#include "core/xr/patience.hpp"

#include <gtest/gtest.h>

#include <numeric>

namespace handscope::xr {
namespace {

using namespace std::chrono_literals;

TEST(FrameQueue, DropsTheOldestWhenFullAndKeepsTheOrder) {
    FrameQueue queue;
    for (std::size_t index = 0; index < FrameQueue::capacity + 7; ++index) {
        ASSERT_EQ(queue.push({.time = Time{index}}), index < FrameQueue::capacity);
    }
    Time expected{7};
    queue.for_each([&](const Frame& frame) { ASSERT_EQ(frame.time, expected++); });
    EXPECT_EQ(expected, Time{FrameQueue::capacity + 7});
}

TEST(Patience, AllowsForStartUpAndEndsAtOnceWhereWaitingCannotHelp) {
    EXPECT_FALSE(should_give_up({}, 10s, 1s));
    EXPECT_TRUE(should_give_up({}, 16s, 1s));
    EXPECT_TRUE(should_give_up({.settled = true}, 1s, 1s));
    EXPECT_FALSE(should_give_up({.settled = true, .failure = Failure{Step::headset}}, 0s, 1s));
    EXPECT_TRUE(should_give_up({.settled = true, .failure = Failure{Step::extension}}, 0s, 1s));
}

TEST(Enumerate, TakesAListThatGrowsBetweenTheCalls) {
    std::uint32_t size = 0;
    const auto list = [&](std::uint32_t capacity, std::uint32_t* count, int* out) {
        *count = size = std::min(size + 1, 3U);
        std::iota(out, out + std::min(capacity, size), 0);
        return capacity == 0 || capacity >= size ? XR_SUCCESS : XR_ERROR_SIZE_INSUFFICIENT;
    };
    EXPECT_EQ(enumerate("list", 0, list), (std::vector{0, 1, 2}));
}

} // namespace
} // namespace handscope::xr
