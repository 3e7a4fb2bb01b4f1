#include "app/ui/time_axis.hpp"
#include "app/workspace/inspection.hpp"
#include "app/workspace/preferences.hpp"
#include "app/workspace/sources.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/recordings.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;

/// Sources with an inspection on them, as the workspace has.
struct Viewer {
    Inspection inspection{{}, built_in_hands()};
    Sources sources{{.show = [this](const Frame& frame) { inspection.add(frame); },
                     .jump = [this](const Recollection& past) { inspection.restart(past.frames, past.detectors); }},
                    nullptr};

    void read_everything() {
        for (sources.advance({}); sources.overview().progress(); sources.advance({})) {
            std::this_thread::yield();
        }
    }

    void change(const std::function<void(Playback&)>& edit) {
        Playback playback = sources.playback();
        edit(playback);
        sources.set_playback(playback);
    }

    void play_for(Time time) {
        for (Time done{}; done < time; done += 100ms) {
            sources.advance(100ms);
        }
    }
};

std::shared_ptr<const Recording> recording_of(const Chunk& frames) {
    History history;
    for (const Frame& frame : frames) {
        history.add(frame);
    }
    return history.snapshot({});
}

/// Joints that go missing one after another, so that bones are held from different moments.
Chunk patchy_frames(int count) {
    const Simulator simulator;
    Chunk frames;
    for (int index = 0; index < count; ++index) {
        PerJoint<JointSample>& joints = frames.emplace_back(simulator.frame(index)).hands[Side::right].joints;
        joints[Joint::ring_proximal].flags =
            index % 700 > 100 && index % 700 < 400 ? Flags{} : joints[Joint::ring_proximal].flags;
        joints[Joint::middle_distal].flags =
            index % 700 > 230 && index % 700 < 600 ? Flags{} : joints[Joint::middle_distal].flags;
    }
    return frames;
}

TEST(Timeline, ASeekShowsWhatPlayingFromTheStartWould) {
    const Chunk frames = patchy_frames(2500);
    Viewer viewer;
    viewer.sources.open(recording_of(frames), "take.hands");
    viewer.change([](Playback& playback) { playback.is_paused = true; });
    viewer.read_everything();
    const auto is_about = [](const glm::mat4& a, const glm::mat4& b) {
        return glm::distance(a * glm::vec4{1}, b * glm::vec4{1}) < 1e-3F;
    };
    Inspection played{{}, viewer.inspection.models()};
    for (std::size_t index = 0; index < frames.size(); ++index) {
        played.add(frames[index]);
        if (index % 37 != 0) {
            continue;
        }
        viewer.sources.seek(index % 2 == 0 ? Time{} : Time::max());
        viewer.sources.seek(frames[index].time + 1ms);
        ASSERT_TRUE(viewer.inspection.frame() == frames[index]) << index;
        for (const Side side : both_sides) {
            EXPECT_EQ(viewer.inspection.pinch(side), played.pinch(side)) << index;
            for (const RetargetMethod method : {RetargetMethod::adaptive, RetargetMethod::engine}) {
                EXPECT_TRUE(std::ranges::equal(viewer.inspection.retargeter(side, method)->skin_matrices(),
                                               played.retargeter(side, method)->skin_matrices(), is_about))
                    << index;
            }
        }
    }
}

RC_GTEST_PROP(Timeline, StripsGiveEachFramesGrade, (const std::vector<std::pair<std::uint8_t, bool>>& steps)) {
    Strips strips;
    std::vector<GradedFrame> frames;
    for (Time time{}; const auto& [value, is_after_a_gap] : steps) {
        frames.push_back({time += is_after_a_gap ? 1s : 10ms});
        frames.back().grades.fill(all_grades[value % 4]);
        strips.add(frames.back());
    }
    for (std::size_t index = 0; index < frames.size(); ++index) {
        RC_ASSERT(static_cast<bool>(strips.grade_at(Lane::focus(), frames[index].time) == frames[index].grades[0]));
        RC_ASSERT(
            static_cast<bool>(!steps[index].second || !strips.grade_at(Lane::focus(), frames[index].time - 500ms)));
    }
}

TEST(Timeline, PlaysAtItsSpeedLoopsTheSelectionAndStopsAtTheEnd) {
    Viewer viewer;
    viewer.sources.open(recording_of(patchy_frames(361)), "take.hands");
    viewer.change([](Playback& playback) { playback.speed = 0.5; });
    viewer.play_for(2s);
    EXPECT_EQ(viewer.inspection.frame().time, 1s);
    viewer.change([](Playback& playback) { playback = {.selection = TimeSpan{2s, 2500ms}}; });
    for (int step = 0; step < 20; ++step) {
        viewer.play_for(100ms);
        EXPECT_THAT(viewer.inspection.frame().time, testing::AllOf(testing::Ge(2s), testing::Le(2500ms)));
    }
    viewer.change([](Playback& playback) { playback.loops = false; });
    viewer.play_for(3s);
    EXPECT_TRUE(viewer.sources.is_paused());
    viewer.sources.step(-90);
    EXPECT_EQ(viewer.inspection.frame().time, 3s);
}

TEST(Timeline, PausingAStreamHoldsItsPastUntilItIsResumed) {
    Viewer viewer;
    viewer.play_for(5s);
    viewer.sources.annotate([](Details& details) { details.markers = {{4s, "here"}}; });
    viewer.sources.seek(3s);
    viewer.read_everything();
    EXPECT_TRUE(viewer.sources.shows_the_past() && viewer.sources.is_paused());
    EXPECT_TRUE(viewer.inspection.frame() == Simulator{}.frame(270));
    EXPECT_TRUE(viewer.inspection.pinch(Side::right).held);
    EXPECT_EQ(viewer.sources.details().markers.size(), 1U);
    EXPECT_EQ(viewer.sources.overview().pinches(Side::right).size(), 2U);
    viewer.sources.configure({for_both_hands({.thresholds = {5, 10}})});
    EXPECT_EQ(viewer.sources.overview().pinches(Side::right).size(), 0U);
    viewer.sources.resume();
    viewer.play_for(1s);
    EXPECT_EQ(viewer.inspection.frame().time, 6s);
}

TEST(Timeline, WritesTimesAsAClockDoes) {
    EXPECT_EQ(ui::format_time(3250ms, 3), "3.250 s");
    EXPECT_EQ(ui::format_time(59'999ms, 1), "1:00.0");
    EXPECT_EQ(ui::format_time(1h + 2min + 3s, 0), "1:02:03");
}

TEST(Preferences, ComeBackAsTheyWereAndANewerFileIsRefused) {
    const Scratch scratch;
    Preferences preferences{{glm::uvec2{900, 700}, PanelId::health, 30, 50, 20}, {}, {scratch / "ねじ.hands"}};
    preferences.settings.pinch[Side::left] = {Metric::surface, {4.25, 9}, true, Digit::ring, 20ms, 30ms};
    preferences.settings.layers.grid = false;
    preferences.settings.side = Side::left;
    EXPECT_TRUE(read_preferences(scratch / "new/settings.json") == Preferences{});
    write_preferences(scratch / "new/settings.json", preferences);
    EXPECT_TRUE(read_preferences(scratch / "new/settings.json") == preferences);
    EXPECT_THAT(error_of([&] { read_preferences(scratch.write("next.json", R"({"version": 2})")); }),
                testing::HasSubstr("next.json: it is from a newer"));
}

} // namespace
} // namespace handscope::test
