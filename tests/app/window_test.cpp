#include "app/ui/time_axis.hpp"
#include "app/workspace/settings_file.hpp"
#include "tests/support/fixtures.hpp"

#include <gmock/gmock.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;

TEST(Timeline, WritesTimesAsAClockDoes) {
    EXPECT_EQ(ui::format_time(3250ms, 3), "3.250 s");
    EXPECT_EQ(ui::format_time(59'999ms, 1), "1:00.0");
    EXPECT_EQ(ui::format_time(1h + 2min + 3s, 0), "1:02:03");
}

TEST(SettingsFile, ComesBackAsItWasAndANewerFileIsRefused) {
    const Scratch scratch;
    Remembered remembered{{glm::uvec2{900, 700}, "health", 30, 50, 20}, {}, {}, Side::left, {scratch / "ねじ.hands"}};
    remembered.pinch[Side::left] = {Metric::surface, {4.25, 9}, true, Digit::ring, 20ms, 30ms};
    remembered.preferences.layers.grid = false;
    EXPECT_TRUE(read_settings(scratch / "new/settings.json") == Remembered{});
    write_settings(scratch / "new/settings.json", remembered);
    EXPECT_TRUE(read_settings(scratch / "new/settings.json") == remembered);
    EXPECT_THAT(error_of([&] { read_settings(scratch.write("next.json", R"({"version": 2})")); }),
                testing::HasSubstr("next.json: it is from a newer"));
}

} // namespace
} // namespace handscope::test
