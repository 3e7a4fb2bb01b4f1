#include "core/base/clock.hpp"
#include "core/base/paths.hpp"
#include "tests/support/fixtures.hpp"

#include <gmock/gmock.h>

#include <ranges>
#include <set>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;

TEST(Clock, CountsFromTheSystemsStartAndIsNotTheWallClock) {
    EXPECT_LT(Clock::now().time_since_epoch(), std::chrono::years{20});
}

TEST(Clock, SleepsUntilTheTimeAndNotAtAllForOneThatHasPassed) {
    const auto due = Clock::now() + 20ms;
    sleep_until(due);
    EXPECT_GT(Clock::now(), due - 1ms);
    sleep_until(due - 24h);
}

TEST(Paths, AFileLiesUnderItsFolderAndNotUnderOneWhoseNameStartsAlike) {
    const Scratch scratch;
    EXPECT_TRUE(lies_under(scratch / "model/a.png", scratch / "model/"));
    EXPECT_FALSE(lies_under(scratch / "model2/a.png", scratch / "model"));
    EXPECT_FALSE(lies_under(normal_path(scratch / "model/../a.png"), scratch / "model"));
}

TEST(Paths, TwoWritesWithinASecondHaveDifferentTimes) {
    const Scratch scratch;
    EXPECT_EQ(written_at(scratch / "a"), 0ns);
    std::set<std::chrono::nanoseconds> times;
    for (int write = 0; write < 3; ++write) {
        times.insert(written_at(scratch.write("a", "text")));
        sleep_until(Clock::now() + 30ms);
    }
    EXPECT_EQ(times.size(), 3U);
}

#ifdef _WIN32
TEST(Paths, AShareIsARootOfItsOwn) {
    EXPECT_EQ(normal_path("//nas/share/a/../b").native(), LR"(\\nas\share\b)");
    const auto texts = [](const char* path) {
        return parts_of(path) | std::views::transform(to_utf8) | std::ranges::to<std::vector>();
    };
    EXPECT_THAT(texts(R"(\\nas\share\a/b)"), testing::ElementsAre(R"(\\nas\share\)", "a", "b"));
    EXPECT_THAT(texts(R"(\\?\C:\a)"), testing::ElementsAre(R"(\\?\C:\)", "a"));
    EXPECT_THAT(texts("C:/a/"), testing::ElementsAre(R"(C:\)", "a"));
    EXPECT_TRUE(lies_under(R"(c:\Model\a.png)", R"(C:\model)"));
    EXPECT_FALSE(lies_under(R"(\nas\share\a)", R"(\\nas\share)"));
}
#endif

} // namespace
} // namespace handscope::test
