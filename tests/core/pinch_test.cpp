#include "core/playback/pinch_track.hpp"
#include "core/recording/history.hpp"
#include "tests/support/fixtures.hpp"

#include <rapidcheck/gtest.h>

namespace handscope::test {
namespace {

/// The right hand, with an index finger 80 mm long and tips of 8 and 7 mm radius.
Frame tips_apart(double millimetres, float origin = 0) {
    Frame frame{.focused = true};
    Hand& hand = frame.hands[Side::right];
    hand.active = true;
    const auto place = [&](Joint joint, const glm::vec3& at, float radius) {
        hand.joints[joint] = {{{at}, fully_tracked}, radius};
    };
    place(Joint::thumb_tip, {origin + millimetres / 1000, 0, 0}, 0.008F);
    place(Joint::index_tip, {origin, 0, 0}, 0.007F);
    place(Joint::index_distal, {origin, 0.02F, 0}, 0.008F);
    place(Joint::index_intermediate, {origin, 0.02F, 0.02F}, 0.009F);
    place(Joint::index_proximal, {origin, 0.06F, 0.02F}, 0.01F);
    return frame;
}

JointSample& right(Frame& frame, Joint joint) {
    return frame.hands[Side::right].joints[joint];
}

TEST(Pinch, StartsAtExactly25AndEndsAtExactly40MillimetresAnywhereInTheRoom) {
    for (const float origin : {0.0F, 0.1F, -0.7F, 1.3F, 2.9F}) {
        PinchDetector detector{Side::right};
        EXPECT_FALSE(detector.update(tips_apart(25.002, origin)).held);
        EXPECT_TRUE(detector.update(tips_apart(25, origin)).held) << origin;
        EXPECT_TRUE(detector.update(tips_apart(39.998, origin)).held);
        EXPECT_FALSE(detector.update(tips_apart(40, origin)).held) << origin;
        EXPECT_FALSE(detector.update(tips_apart(30, origin)).held);
    }
}

TEST(Pinch, EnterMustBeBelowRelease) {
    EXPECT_EQ(error_of([] { PinchDetector{Side::left, {.thresholds = {30, 30}}}; }),
              "the enter threshold (30) must be below the release threshold (30)");
    EXPECT_NE(error_of([] { validate({.thresholds = {std::nan(""), 30}}); }), "no error");
}

TEST(Pinch, EndsAtOnceWhenAnythingIsMissingSaysWhichAndStartsAgainAtOnce) {
    const std::vector<std::pair<Gate, std::function<void(Frame&)>>> faults{
        {Gate::no_focus, [](Frame& f) { f.focused = false; }},
        {Gate::hand_inactive, [](Frame& f) { f.hands[Side::right].active = false; }},
        {Gate::thumb_invalid, [](Frame& f) { right(f, Joint::thumb_tip).flags.clear(Flag::position_valid); }},
        {Gate::finger_invalid, [](Frame& f) { right(f, Joint::index_tip).flags.clear(Flag::position_valid); }},
        {Gate::thumb_estimated, [](Frame& f) { right(f, Joint::thumb_tip).flags.clear(Flag::position_tracked); }},
        {Gate::finger_estimated, [](Frame& f) { right(f, Joint::index_tip).flags.clear(Flag::position_tracked); }},
        {Gate::not_finite, [](Frame& f) { right(f, Joint::index_tip).pose.position.y = std::nanf(""); }},
        {Gate::not_finite, [](Frame& f) { right(f, Joint::thumb_tip).pose.position.y = 3e38F; }},
    };
    for (const auto& [gate, spoil] : faults) {
        PinchDetector detector{Side::right};
        Frame frame = tips_apart(10);
        ASSERT_TRUE(detector.update(frame).held);
        spoil(frame);
        const PinchState state = detector.update(frame);
        EXPECT_EQ(state.event, PinchEvent::release);
        EXPECT_EQ(state.distance, PinchDistance{std::unexpected{gate}});
        EXPECT_EQ(cause_of_end(state), gate == Gate::no_focus ? PinchEnd::focus : PinchEnd::loss);
        EXPECT_EQ(detector.update(tips_apart(10)).presses, 2);
    }
}

TEST(Pinch, NeedsNoOrientationAndNoOtherJoint) {
    Frame frame = tips_apart(10);
    right(frame, Joint::thumb_tip).flags = right(frame, Joint::index_tip).flags = {10};
    EXPECT_TRUE(PinchDetector{Side::right}.update(frame).held);
    EXPECT_FALSE(PinchDetector{Side::left}.update(frame).held);
}

TEST(Pinch, RearmDemandsAnOpeningAfterALoss) {
    PinchDetector detector{Side::right, {.rearm = true}};
    EXPECT_TRUE(detector.update(tips_apart(10)).held);
    detector.update({});
    EXPECT_FALSE(detector.update(tips_apart(10)).held);
    EXPECT_TRUE(detector.update(tips_apart(39)).awaiting_open);
    EXPECT_FALSE(detector.update(tips_apart(10)).held);
    detector.update(tips_apart(40));
    EXPECT_TRUE(detector.update(tips_apart(10)).held);
}

TEST(Pinch, HasThreeMetrics) {
    Frame frame = tips_apart(20);
    const auto measure = [&](Metric metric) { return measure_pinch(frame.hands[Side::right], true, metric); };
    EXPECT_EQ(measure(Metric::center), 20);
    EXPECT_EQ(measure(Metric::surface), 5);
    EXPECT_EQ(measure(Metric::normalized), 0.25);
    right(frame, Joint::thumb_tip).reported_radius.reset();
    right(frame, Joint::index_distal).flags = {};
    EXPECT_EQ(measure(Metric::center), 20);
    EXPECT_EQ(measure(Metric::surface).error(), Gate::no_radii);
    EXPECT_EQ(measure(Metric::normalized).error(), Gate::no_finger_length);
}

TEST(Pinch, IgnoresTheRuntimesOwnValue) {
    Frame frame = tips_apart(60);
    frame.hands[Side::right].interaction_pinch = frame.hands[Side::right].aim_pinch = 1;
    EXPECT_FALSE(PinchDetector{Side::right}.update(frame).held);
}

TEST(PinchLog, EndsAPinchAtItsFirstFrameOffOrTheLastFrame) {
    PinchLog log{for_both_hands({})};
    int tick = 0;
    for (const double gap : {50, 10, 30, 50, 10, 10}) {
        Frame frame = tips_apart(gap);
        frame.time = Time{tick++};
        log.add(frame);
    }
    ASSERT_EQ(log.pinches().size(), 2U);
    const auto summary = [](const Pinch& pinch) {
        return std::tuple{pinch.start.count(), pinch.end.count(), pinch.ended_by};
    };
    EXPECT_EQ(summary(log.pinches()[0]), std::tuple(1, 3, PinchEnd::release));
    EXPECT_EQ(summary(log.pinches()[1]), std::tuple(4, 5, PinchEnd::end));
}

RC_GTEST_PROP(Pinch, EventsAlternateAndMatchTheThresholds, (const std::vector<std::uint8_t>& gaps, bool rearm)) {
    PinchDetector detector{Side::right, {.rearm = rearm}};
    bool held = false;
    int presses = 0;
    for (const int raw : gaps) {
        const int gap = raw % 64;
        const bool is_lost = gap > 56;
        const PinchState state = detector.update(is_lost ? Frame{} : tips_apart(gap));
        RC_ASSERT((state.event != PinchEvent::none) == (state.held != held));
        RC_ASSERT(state.event != PinchEvent::press || gap <= 25);
        RC_ASSERT(!state.held || gap < 40);
        RC_ASSERT(state.held || gap > (held ? 39 : 25) || rearm);
        presses += state.held && !held ? 1 : 0;
        held = state.held;
    }
    RC_ASSERT(detector.state().presses == presses);
}

TEST(Pinch, WatchesAnyFingerAgainstTheThumb) {
    Frame frame = tips_apart(60);
    right(frame, Joint::ring_tip) = right(frame, Joint::thumb_tip);
    right(frame, Joint::ring_tip).pose.position.z = 0.02F;
    EXPECT_FALSE(PinchDetector{Side::right}.update(frame).held);
    EXPECT_TRUE(PinchDetector(Side::right, {.finger = Digit::ring}).update(frame).held);
    EXPECT_EQ(measure_pinch(frame.hands[Side::right], true, Metric::normalized, Digit::ring), 0.25);
    const Gate gate = measure_pinch(frame.hands[Side::right], true, Metric::center, Digit::little).error();
    EXPECT_EQ(gate_reason(gate, Digit::little), "the little tip's position is not VALID");
    EXPECT_NE(error_of([] { validate({.finger = Digit::thumb}); }), "no error");
}

TEST(Pinch, DelaysIgnoreBlipsButNotALoss) {
    using namespace std::chrono_literals;
    PinchDetector detector{Side::right, {.press_delay = 20ms, .release_delay = 30ms}};
    std::string held;
    Time time{};
    for (const int gap : {9, 9, 30, 9, 9, 9, 50, 50, 50, 30, 50, 50, 50, 50, 9, 9, 9, -1, 9}) {
        const PinchDistance distance = gap < 0 ? std::unexpected{Gate::hand_inactive} : PinchDistance{gap};
        held += detector.update(time += 10ms, distance).held ? '#' : '.';
    }
    EXPECT_EQ(held, ".....########...#..");
    EXPECT_EQ(error_of([] { validate({.press_delay = 2s}); }), "a delay of 2000 ms is outside 0 to 1000 ms");
}

RC_GTEST_PROP(PinchTrace, GivesWhatTheFramesGive,
              (const std::vector<std::uint8_t>& gaps, bool rearm, std::uint8_t delays, std::uint8_t cut)) {
    const auto settings =
        for_both_hands({Metric::surface, {10, 25}, rearm, Digit::index, Time{delays % 4}, Time{delays / 64}});
    PinchLog log{settings};
    PinchDetector detector{Side::right, settings[Side::right]};
    PinchTrack track;
    track.configure({settings});
    const ScanTask scan = *track.restart();
    PinchSamples later{measures_of(settings)};
    std::vector<PinchDetector> detectors;
    std::vector<float> aims;
    History history;
    history.add({});
    const auto reader = read_range(history.snapshot({}));
    for (const int raw : gaps) {
        Frame frame = tips_apart(raw % 64);
        frame.focused = raw % 64 < 60;
        frame.time = Time{detectors.size()};
        frame.hands[Side::left].aim_pinch = raw > 230 ? std::optional{0.5F} : std::nullopt;
        log.add(frame);
        detector.update(frame);
        if (detectors.size() == cut % 16U) {
            scan.collect(*reader, false)();
        }
        if (detectors.size() >= cut % 16U) {
            later.add(frame);
        }
        scan.add(frame);
        detectors.push_back(detector);
        aims.push_back(frame.hands[Side::left].aim_pinch.value_or(-1));
    }
    scan.collect(*reader, true)();
    RC_ASSERT(find_pinches(track.trace(), settings) == log.pinches());
    const std::vector<float>& stored_aims = track.samples()->hand(Side::left).aim_pinch;
    for (std::size_t index = 0; index < gaps.size(); ++index) {
        RC_ASSERT(track.detectors_at(Time{index})[Side::right] == detectors[index]);
        RC_ASSERT(aims[index] == (stored_aims.empty() || std::isnan(stored_aims.at(index)) ? -1 : stored_aims[index]));
    }
    track.drop_before(Time{cut % 16});
    RC_ASSERT(std::ranges::equal(track.trace().times(), later.times()));
    RC_ASSERT(find_pinches(track.trace(), settings) == find_pinches({later, settings}, settings));
}

RC_GTEST_PROP(PinchTrace, StoresEveryDistanceWithoutLoss, (float metres)) {
    Frame frame = tips_apart(30);
    frame.hands[Side::right].joints[Joint::thumb_tip].pose.position.y +=
        metres * *rc::gen::element(1e-20F, 1e-15F, 1.0F);
    PinchSamples samples{measures_of(for_both_hands({.metric = Metric::normalized}))};
    samples.add(frame);
    for (const Metric metric : enumerators<Metric>()) {
        const bool is_same = PinchTrace{samples, metric}.distance(Side::right, 0) ==
                             measure_pinch(frame.hands[Side::right], frame.focused, metric);
        RC_ASSERT(is_same);
    }
}

} // namespace
} // namespace handscope::test
