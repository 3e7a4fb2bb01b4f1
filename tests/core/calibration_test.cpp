#include "core/tuning/tuner.hpp"
#include "tests/support/takes.hpp"
#include "tests/support/user.hpp"

#include <gtest/gtest.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;

constexpr PerSide<Digit> index_fingers{{Digit::index, Digit::index}};

Take calibrate(
    SimulatedUser& user, Calibration& calibration, const std::function<void(Frame&)>& change = [](Frame&) {}) {
    const auto samples = new_samples();
    Take take{"calibration", samples};
    for (Frame frame; user.next(frame);) {
        change(frame);
        calibration.add(frame);
        samples->add(frame);
    }
    take.labels = calibration.outcome().labels;
    return take;
}

TEST(Calibration, AsksForEveryGestureInAboutAMinute) {
    const std::vector<Prompt> script = calibration_script();
    EXPECT_NEAR(to_seconds(script.back().end), 60, 2);
    for (const Gesture gesture : enumerators<Gesture>()) {
        EXPECT_GE(std::ranges::count(script, gesture, &Prompt::gesture), 2) << gesture_titles[gesture];
    }
}

TEST(Calibration, WaitsForAHandAndThenFollowsTheFramesClock) {
    Calibration calibration{index_fingers};
    calibration.add({.time = 5s});
    EXPECT_TRUE(calibration.is_waiting());
    EXPECT_EQ(calibration.outcome().asked, 0);
    Frame frame;
    SimulatedUser{{}, calibration_script(), 1}.next(frame);
    for (const Time time : {100'000ms, 103'100ms}) {
        frame.time = time;
        calibration.add(frame);
    }
    EXPECT_EQ(calibration.prompt().gesture, Gesture::tap);
    EXPECT_EQ(calibration.outcome().markers, (std::vector<Marker>{{103s, "Tap"}}));
    calibration.add({.time = 113'500ms});
    EXPECT_EQ(calibration.prompt().gesture, Gesture::hold);
    EXPECT_EQ(calibration.upcoming(), Gesture::hold_moving);
    EXPECT_FALSE(calibration.sees_hand());
    EXPECT_FALSE(calibration.is_done());
    calibration.add({.time = 200s});
    EXPECT_TRUE(calibration.is_done());
}

TEST(Calibration, RunsFromStartToARecommendationThatSuitsTheUser) {
    for (const double reaction_s : {0.15, 0.4, 0.7}) {
        const UserTraits traits{.closed = 29, .hover = 45, .fist = 50, .noise = 1.5, .reaction_s = reaction_s};
        SimulatedUser user{traits, calibration_script(), 7};
        Calibration calibration{index_fingers};
        const Take take = calibrate(user, calibration);
        ASSERT_TRUE(calibration.is_done());
        ASSERT_EQ(take.labels->pinches.size(), user.truth().pinches.size());
        for (const Label& real : user.truth().pinches) {
            EXPECT_TRUE(std::ranges::any_of(take.labels->pinches, [&](const Label& label) {
                return label.side == real.side && abs(label.start - real.start) < 100ms &&
                       abs(label.end - real.end) < 100ms;
            })) << to_seconds(real.start);
        }
        const Tuning tuning = tune(take);
        EXPECT_EQ(tuning.confidence, Confidence::good);
        EXPECT_GT(tuning.settings.thresholds.enter, traits.closed);
        EXPECT_LT(tuning.settings.thresholds.enter, traits.hover);
        EXPECT_EQ(tuning.validation->tally.counts().errors(), 0);
        EXPECT_GT(tuning.contenders[1].tally->counts().errors(), 10) << "the default misses this user";
    }
}

TEST(Calibration, LabelsOnlyWhatAHandReallyDid) {
    std::vector<Prompt> heeded = calibration_script();
    std::ranges::find(heeded, Gesture::hold, &Prompt::gesture)->gesture = Gesture::open;
    std::ranges::find(heeded, Gesture::tap, &Prompt::gesture)->gesture = Gesture::open;
    SimulatedUser user{{}, heeded, 2};
    SimulatedUser idle{{}, std::array{Prompt{Gesture::relax, {}, 70s}}, 3};
    Calibration calibration{index_fingers};
    calibrate(user, calibration, [&](Frame& frame) {
        Frame resting;
        idle.next(resting);
        frame.hands[Side::left] = resting.hands[Side::left];
    });
    const Calibration::Outcome outcome = calibration.outcome();
    EXPECT_EQ(outcome.asked, 16);
    EXPECT_EQ(outcome.followed[Side::right], 14);
    EXPECT_EQ(outcome.followed[Side::left], 0);
}

} // namespace
} // namespace handscope::test
