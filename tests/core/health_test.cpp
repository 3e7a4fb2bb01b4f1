#include "core/sim/simulator.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/health.hpp"
#include "tests/support/recordings.hpp"

#include <gmock/gmock.h>

#include <ranges>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using enum FaultCode;

/// One frame of a fault in the making.
struct Site {
    Hand& hand;
    /// The hand as it was when the fault began.
    const Hand& before;
    /// A joint with a bone after it.
    Joint joint;
    /// One or minus one, and a unit vector, the same throughout.
    float sign;
    glm::vec3 direction;
    std::mt19937& random;

    JointSample& sample() const { return hand.joints[joint]; }
    void each(const std::function<void(JointSample&)>& change) const { std::ranges::for_each(hand.joints, change); }
    void turn(Joint which, float degrees, const glm::vec3& axis) const {
        hand.joints[which].pose.orientation *= glm::angleAxis(glm::radians(sign * degrees), axis);
    }
    void resize(float factor) const {
        const glm::vec3 wrist = hand.joints[Joint::wrist].pose.position;
        each([&](JointSample& s) { s.pose.position = wrist + factor * (s.pose.position - wrist); });
    }
};

struct Injection {
    const char* name;
    FaultCode code;
    bool names_the_joint;
    std::function<void(const Site&)> apply;
};

std::vector<Injection> injections() {
    return {
        {"NaN position", non_finite, true, [](const Site& at) { at.sample().pose.position.y = NAN; }},
        {"infinite orientation", non_finite, true, [](const Site& at) { at.sample().pose.orientation.x = INFINITY; }},
        {"far joint", non_finite, true,
         [](const Site& at) { at.sample().pose.position.x = at.sign > 0 ? 1e30F : 2e3F; }},
        {"far hand", non_finite, true,
         [](const Site& at) { at.each([](JointSample& s) { s.pose.position.x += 1e6F; }); }},
        {"zero quaternion", bad_orientation, true, [](const Site& at) { at.sample().pose.orientation *= 0.0F; }},
        {"long quaternion", bad_orientation, true,
         [](const Site& at) { at.sample().pose.orientation *= 1 + 0.015F * at.sign; }},
        {"no flags", invalid_joints, true, [](const Site& at) { at.each([](JointSample& s) { s.flags = {}; }); }},
        {"one invalid, with garbage", invalid_joints, true,
         [](const Site& at) { at.sample() = {{{{NAN, 9, 9}}, {}}, -1.0F}; }},
        {"valid but inactive", invalid_joints, true, [](const Site& at) { at.hand.active = false; }},
        {"frozen hand", frozen, true, [](const Site& at) { at.hand = at.before; }},
        {"frozen joint", frozen, true, [](const Site& at) { at.sample() = at.before.joints[at.joint]; }},
        {"jump", jump, true,
         [](const Site& at) {
             at.each([&](JointSample& s) { s.pose.position += (at.sign > 0 ? 1 : 0.3F) * at.direction; });
         }},
        {"collapse", jump, true, [](const Site& at) { at.each([](JointSample& s) { s.pose = {}; }); }},
        {"zero radius", bad_radius, true,
         [](const Site& at) { at.sample().reported_radius = std::min(0.0F, 0.01F * at.sign); }},
        {"large radius", bad_radius, true, [](const Site& at) { at.sample().reported_radius = 0.1F; }},
        {"one radius", uniform_radii, true,
         [](const Site& at) { at.each([](JointSample& s) { s.reported_radius = 0.01F; }); }},
        {"one axis", bone_axis, true, [](const Site& at) { at.turn(at.joint, 45, {at.sign > 0, at.sign < 0, 0}); }},
        {"humanoid axes", bone_axis, true,
         [](const Site& at) { at.each([](JointSample& s) { s.pose = to_humanoid_axes(s.pose); }); }},
        {"rolled digit", bone_roll, true,
         [](const Site& at) {
             std::ranges::for_each(joints_of(*digit_of(at.joint)), [&](Joint j) { at.turn(j, 90, {0, 0, 1}); });
         }},
        {"rolled thumb", bone_roll, false,
         [](const Site& at) {
             std::ranges::for_each(joints_of(Digit::thumb), [&](Joint j) { at.turn(j, 90, {0, 0, 1}); });
         }},
        {"mirrored", wrong_hand, true,
         [](const Site& at) {
             const Pose wrist = at.hand.joints[Joint::wrist].pose;
             at.each([&](JointSample& s) { s.pose = wrist * mirrored(inverse(wrist) * s.pose); });
         }},
        {"other units", hand_scale, true,
         [](const Site& at) {
             const float factor = at.sign > 0 ? 1000 : 100;
             at.each([&](JointSample& s) {
                 s.pose.position *= factor;
                 s.reported_radius = s.reported_radius.transform([&](float radius) { return radius * factor; });
             });
         }},
        {"doll or giant", hand_scale, true, [](const Site& at) { at.resize(at.sign > 0 ? 2 : 0.1F); }},
        {"elbow as wrist", bone_length, false,
         [](const Site& at) {
             at.hand.joints[Joint::wrist].pose = at.hand.joints[Joint::wrist].pose * Pose{{0, 0, 0.25F}};
         }},
        {"stretched bone", bone_length, true,
         [](const Site& at) {
             const glm::vec3 more =
                 0.4F * (at.hand.joints[*child_of(at.joint)].pose.position - at.sample().pose.position);
             for (auto joint = child_of(at.joint); joint; joint = child_of(*joint)) {
                 at.hand.joints[*joint].pose.position += more;
             }
             at.hand.joints[Joint::palm].pose.position +=
                 at.joint == Joint::middle_metacarpal ? more / 2.0F : glm::vec3{0};
         }},
        {"palm adrift", palm_placement, false,
         [](const Site& at) { at.hand.joints[Joint::palm].pose.position += 0.035F * at.direction; }},
        {"lost", tracking_loss, true, [](const Site& at) { at.hand = {}; }},
        {"estimated", estimate, true, [](const Site& at) { at.sample().flags = estimated; }},
        {"shaking", jitter, false,
         [](const Site& at) {
             std::normal_distribution<float> noise{0, 0.003F};
             at.each([&](JointSample& s) {
                 s.pose.position += glm::vec3{noise(at.random), noise(at.random), noise(at.random)};
             });
         }},
        {"gap", frame_gap, false, nullptr},
    };
}

class Health : public RealData {
protected:
    std::vector<std::filesystem::path> recordings() const {
        std::vector<std::filesystem::path> paths;
        for (const auto& entry : std::filesystem::directory_iterator{data_ / "recordings"}) {
            if (entry.path().extension() == ".csv" && !entry.path().stem().has_extension()) {
                paths.push_back(entry.path());
            }
        }
        std::ranges::sort(paths);
        return paths;
    }
};

TEST_F(Health, RealRecordingsGiveNoErrorAndNoWarning) {
    ASSERT_GE(recordings().size(), 9U);
    for (const auto& path : recordings()) {
        const auto findings = report_on(frames_of(path)).findings;
        EXPECT_TRUE(std::ranges::all_of(findings, [](const HandFinding& f) { return f.severity() == Severity::info; }))
            << path << listed(findings);
    }
}

void inject_and_find(Chunk frames, const Injection& injection, std::mt19937& random) {
    const auto below = [&](std::size_t count) { return random() % count; };
    const bool takes_time = injection.code == frozen || injection.code == jitter || injection.code == frame_gap;
    const Time length = takes_time || below(2) == 0 ? 900ms : 60ms;
    if (below(2) == 0) {
        mirror(frames);
    }
    Side side{};
    std::span<Frame> span;
    for (bool is_there = false; !is_there;) {
        side = both_sides[below(2)];
        const auto first = frames.begin() + static_cast<std::ptrdiff_t>(15 + below(frames.size() - 15));
        const auto last = std::ranges::upper_bound(frames, first->time + length, {}, &Frame::time);
        span = {first, last};
        is_there = last != frames.end() && span.size() >= 3 &&
                   std::all_of(first - 15, last + 1, [&](const Frame& frame) { return frame.hands[side].active; });
    }
    const auto digit = joints_of(all_digits[below(5)]);
    const Joint joint = digit[below(digit.size() - 1)];
    const float sign = below(2) == 0 ? 1 : -1;
    const glm::vec3 direction = random_rotation(random) * glm::vec3{1, 0, 0};
    const Hand before = span.front().hands[side];
    const TimeSpan when{span.front().time, span.back().time};
    if (injection.apply) {
        for (Frame& frame : span) {
            injection.apply({frame.hands[side], before, joint, sign, direction, random});
        }
    } else {
        std::erase_if(frames, [&](const Frame& frame) { return frame.time >= when.start && frame.time <= when.end; });
    }

    const auto findings = report_on(frames).findings;
    SCOPED_TRACE(fmt::format("{} on the {} {} from {:.2f} to {:.2f} s:{}", injection.name, side_names[side],
                             joint_names[joint], to_seconds(when.start), to_seconds(when.end), listed(findings)));
    // Real recordings have shakes and gaps of their own, which an injected one may join.
    const bool may_join = injection.code == jitter || injection.code == frame_gap;
    const auto is_it = [&](const HandFinding& finding) {
        return finding.code == injection.code &&
               (finding.side == side || (finding.code == frame_gap && !finding.side)) &&
               (finding.joints.has(joint) || !injection.names_the_joint) &&
               std::ranges::any_of(finding.spans, [&](const TimeSpan& found) {
                   return may_join ? found.start <= when.start + 450ms && found.end >= when.end - 450ms
                                   : abs(found.start - when.start) <= 50ms && abs(found.end - when.end) <= 50ms;
               });
    };
    EXPECT_EQ(std::ranges::count_if(findings, is_it), 1);
    // A hand that thaws may well jump.
    const auto is_invented = [&](const HandFinding& finding) {
        return finding.severity() != Severity::info && !is_it(finding) &&
               !(injection.code == frozen && finding.code == jump);
    };
    EXPECT_EQ(std::ranges::count_if(findings, is_invented), 0);
}

TEST_F(Health, FindsEachFaultOnEitherHandAtAnyJointAndTimeAndNothingElse) {
    const char* more = std::getenv("HANDSCOPE_INJECTIONS");
    std::mt19937 random{2027};
    for (const auto& path : recordings()) {
        const Chunk frames = frames_of(path);
        for (const Injection& injection : injections()) {
            for (int round = 0; round < (more != nullptr ? std::stoi(more) : 1); ++round) {
                SCOPED_TRACE(path.filename());
                inject_and_find(frames, injection, random);
            }
        }
    }
}

Chunk simulated(int frames, SimulatorOptions options = {}) {
    const Simulator simulator{options};
    Chunk chunk;
    for (int index = 0; index < frames; ++index) {
        chunk.push_back(simulator.frame(index));
    }
    return chunk;
}

TEST(HealthMonitor, MeasuresTrackedTimeJitterAndBones) {
    const HealthReport report = report_on(simulated(1080));
    const auto value = [&](Joint joint, JointMeasure what) {
        return *measure(report.statistics, Side::right, joint, what);
    };
    EXPECT_NEAR(value(Joint::wrist, JointMeasure::tracked), 100 * 11.3 / 12, 0.2);
    EXPECT_NEAR(value(Joint::ring_tip, JointMeasure::tracked), 100 * 10.3 / 12, 0.2);
    EXPECT_NEAR(value(Joint::wrist, JointMeasure::jitter), 0.3 * std::numbers::sqrt3, 0.05);
    const auto rest = pose_hand(shapes::open(), Side::right);
    EXPECT_NEAR(value(Joint::index_tip, JointMeasure::length),
                1000 * glm::distance(rest[Joint::index_tip].position, rest[Joint::index_distal].position), 0.1);
    EXPECT_EQ(report.findings.size(), 4U) << "a loss and an estimate on each hand" << listed(report.findings);
}

TEST(HealthMonitor, AFaultThatKeepsComingBackIsOneFinding) {
    Chunk frames = simulated(900, {.faults = false});
    for (std::size_t index = 10; index < frames.size(); index += 90) {
        frames[index].hands[Side::left].joints[Joint::index_tip].pose.position.x = NAN;
    }
    const auto findings = report_on(frames).findings;
    ASSERT_EQ(findings.size(), 1U) << listed(findings);
    EXPECT_EQ(findings[0].spans.size(), 10U);
    EXPECT_THAT(findings[0].message, testing::HasSubstr("index_tip (10 times"));
}

TEST(HealthMonitor, RepeatsRecentringAndAFastHandAreNoFaults) {
    Chunk frames = simulated(200, {.faults = false});
    for (std::size_t index = 0; index < frames.size(); ++index) {
        const float seconds = static_cast<float>(std::clamp<std::size_t>(index, 100, 140) - 100) / 90;
        const glm::vec3 recentred{index >= 70 ? 1 : 0, 0, 0};
        frames[index].head.pose.position += recentred;
        for (Hand& hand : frames[index].hands) {
            for (JointSample& sample : hand.joints) {
                sample.pose.position += recentred + glm::vec3{0, 0, 30 * seconds * seconds};
                sample.linear_velocity.z += index < 140 ? 60 * seconds : 0;
            }
        }
        frames[index].hands = index < 60 && index % 4 != 0 ? frames[index - 1].hands : frames[index].hands;
    }
    EXPECT_EQ(listed(report_on(frames).findings), "");
}

TEST(HealthMonitor, SaysWhenThereWasNothingToCheckOrNoFocus) {
    EXPECT_THAT(listed(report_on({Frame{}}).findings), testing::HasSubstr("no-hands"));
    Chunk frames = simulated(3);
    frames[1].focused = false;
    EXPECT_THAT(listed(report_on(frames).findings), testing::HasSubstr("active-unfocused left 0.01-0.01"));
}

} // namespace
} // namespace handscope::test
