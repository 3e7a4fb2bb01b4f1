// The faults of public bug reports, put into real hands at several strengths and rates.

#include "core/hand/velocity.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/health.hpp"
#include "tests/support/recordings.hpp"

#include <gmock/gmock.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using enum FaultCode;

std::vector<HandFinding> grave_findings(const Chunk& frames) {
    auto findings = report_on(frames).findings;
    std::erase_if(findings, [](const HandFinding& finding) { return finding.severity() == Severity::info; });
    return findings;
}

/// The Quest clip's right hand, and its mirror image, at 90, 45 and 30 Hz.
class ReportedFaults : public RealData {
protected:
    struct Take {
        Chunk frames;
        Side side = Side::right;
        std::size_t stride = 1;

        Hand& hand(std::size_t index) { return frames[index].hands[side]; }
        float seconds(std::size_t index) const { return static_cast<float>(to_seconds(frames[index].time)); }
        std::size_t at(Time time) const {
            return std::ranges::lower_bound(frames, time, {}, &Frame::time) - frames.begin();
        }
    };

    void for_each_take(const std::function<void(Take)>& test) const {
        Chunk frames = frames_of(data_ / "faults/healthy.hands");
        for (const Side side : {Side::right, Side::left}) {
            for (const std::size_t stride : {1, 2, 3}) {
                SCOPED_TRACE(fmt::format("{} hand, every {} frames", side_names[side], stride));
                test({{std::from_range, frames | std::views::stride(stride)}, side, stride});
            }
            mirror(frames);
        }
    }

    static HandFinding only_finding(const Take& take, FaultCode code) {
        const auto findings = grave_findings(take.frames);
        const bool is_it = findings.size() == 1 && findings[0].code == code && findings[0].side == take.side;
        EXPECT_TRUE(is_it) << "wanted " << fault_code_names[code] << listed(findings);
        return is_it ? findings[0] : HandFinding{.spans = {{}}};
    }
};

TEST_F(ReportedFaults, SlowUpdatesAreNamedWithTheirTrueRate) {
    for_each_take([](const Take& healthy) {
        EXPECT_EQ(listed(grave_findings(healthy.frames)), "");
        for (const std::size_t every : {2, 3, 5, 8}) {
            for (const Time from : {0ms, 900ms}) {
                Take take = healthy;
                for (std::size_t index = take.at(from); index < take.frames.size(); ++index) {
                    take.hand(index) = take.hand(index / every * every);
                }
                const float rate = 89.2F / static_cast<float>(every * take.stride);
                EXPECT_NEAR(only_finding(take, low_update_rate).value, rate, 0.05 * rate) << every;
            }
        }
    });
}

TEST_F(ReportedFaults, AShortFreezeAndStaleFingersAreFrozen) {
    for_each_take([](const Take& healthy) {
        for (const Time length : {220ms, 330ms, 450ms}) {
            Take take = healthy;
            // Where the hand moves least, so that it does not jump as it thaws.
            for (std::size_t index = take.at(1900ms); index < take.at(1900ms + length); ++index) {
                take.hand(index) = take.hand(take.at(1900ms));
            }
            EXPECT_LT(abs(only_finding(take, frozen).start() - 1900ms), 40ms);
        }
        for (const Time from : {0ms, 1700ms}) {
            Take take = healthy;
            const Hand stale = take.hand(take.at(from));
            for (std::size_t index = take.at(from); index < take.frames.size(); ++index) {
                const Pose move = take.hand(index).joints[Joint::wrist].pose * inverse(stale.joints[Joint::wrist].pose);
                for (const Joint joint : ~JointSet{Joint::wrist}) {
                    take.hand(index).joints[joint].pose = move * stale.joints[joint].pose;
                }
            }
            EXPECT_THAT(only_finding(take, frozen).message, HasSubstr("fingers"));
        }
    });
}

TEST_F(ReportedFaults, APopOfAFrameOrTwoIsAJump) {
    std::mt19937 random{2027};
    for_each_take([&](const Take& healthy) {
        for (const float metres : {0.04F, 0.06F, 0.08F, 0.15F}) {
            for (int round = 0; round < 4 && (metres > 0.05F || healthy.stride == 1); ++round) {
                Take take = healthy;
                const glm::vec3 offset = random_rotation(random) * glm::vec3{metres, 0, 0};
                const std::size_t first = 5 + random() % (take.frames.size() - 10);
                for (std::size_t index = first; index <= first + round % 2; ++index) {
                    std::ranges::for_each(take.hand(index).joints,
                                          [&](JointSample& joint) { joint.pose.position += offset; });
                }
                SCOPED_TRACE(fmt::format("{} m at frame {}, round {}", metres, first, round));
                EXPECT_EQ(only_finding(take, jump).start(), take.frames[first].time);
            }
        }
    });
}

TEST_F(ReportedFaults, RadiiThatAreTooLargeForTheirHandAreNamed) {
    for_each_take([](const Take& healthy) {
        for (const float factor : {1.7F, 2.0F, 2.5F}) {
            Take take = healthy;
            for (std::size_t index = 0; index < take.frames.size(); ++index) {
                for (JointSample& joint : take.hand(index).joints) {
                    joint.reported_radius =
                        joint.reported_radius.transform([&](float radius) { return factor * radius; });
                }
            }
            EXPECT_THAT(only_finding(take, bad_radius).message, HasSubstr("diameters"));
        }
    });
}

TEST_F(ReportedFaults, VelocitiesMustMatchTheMovementButMayLagALittle) {
    for_each_take([](const Take& healthy) {
        const auto with_velocities = [&](float linear_factor, float angular_factor) {
            Take take = healthy;
            for (std::size_t index = 1; index < take.frames.size(); ++index) {
                for (const Joint joint : all_joints) {
                    JointSample& sample = take.hand(index).joints[joint];
                    const auto [linear, angular] =
                        velocities_between(take.hand(index - 1).joints[joint], sample,
                                           take.frames[index].time - take.frames[index - 1].time);
                    sample.velocity_flags = both_velocities;
                    sample.linear_velocity = linear_factor * *linear;
                    sample.angular_velocity = angular_factor * *angular;
                }
            }
            return take;
        };
        EXPECT_EQ(listed(grave_findings(with_velocities(1, 1).frames)), "");
        for (const float factor : {0.0F, -1.0F, 0.5F, 2.0F, 100.0F}) {
            EXPECT_THAT(only_finding(with_velocities(factor, factor), wrong_velocity).message, HasSubstr("m/s"));
        }
        EXPECT_THAT(only_finding(with_velocities(1, glm::degrees(1.0F)), wrong_velocity).message, HasSubstr("rad/s"));
    });
}

TEST_F(ReportedFaults, AHandThatSwimsWithTheHeadIsNamedWithTheLag) {
    for_each_take([](const Take& healthy) {
        for (const auto [hertz, lag] :
             std::views::cartesian_product(std::array{0.9F, 1.2F, 1.5F}, std::array{0.0F, 0.04F, 0.07F, -0.06F})) {
            const auto head_at = [&](float seconds) {
                return Pose{{0, 1.25F, 0.25F},
                            glm::angleAxis(0.6F * std::sin(2 * std::numbers::pi_v<float> * hertz * seconds),
                                           glm::vec3{0, 1, 0})};
            };
            Take take = healthy;
            for (std::size_t index = 0; index < take.frames.size(); ++index) {
                take.frames[index].head = {head_at(take.seconds(index)), fully_tracked};
                const Pose error = head_at(take.seconds(index)) * inverse(head_at(take.seconds(index) - lag));
                std::ranges::for_each(take.hand(index).joints,
                                      [&](JointSample& joint) { joint.pose = error * joint.pose; });
            }
            SCOPED_TRACE(fmt::format("{} Hz, {} s", hertz, lag));
            if (lag == 0) {
                EXPECT_EQ(listed(grave_findings(take.frames)), "");
            } else {
                EXPECT_NEAR(only_finding(take, head_coupled).value, 1000 * std::abs(lag), 13);
            }
        }
    });
}

TEST_F(ReportedFaults, AHeadThatFollowsTheHandIsNoFault) {
    for_each_take([](const Take& healthy) {
        for (const std::size_t frames_behind : {0, 3, 6}) {
            Take take = healthy;
            for (std::size_t index = 0; index < take.frames.size(); ++index) {
                const glm::vec3 eye{0, 1.25F, 0.25F};
                const glm::vec3 seen =
                    take.hand(index - std::min(index, frames_behind)).joints[Joint::wrist].pose.position;
                take.frames[index].head = {{eye, glm::quatLookAt(glm::normalize(seen - eye), glm::vec3{0, 1, 0})},
                                           fully_tracked};
            }
            EXPECT_EQ(listed(grave_findings(take.frames)), "");
        }
    });
}

TEST_F(ReportedFaults, AnyTwoJointsOrDigitsThatHaveChangedPlacesAreNamed) {
    for (const char* name :
         {"faults/healthy.hands", "recordings/leap-pinch-single.csv", "recordings/leap-two-hands-open.csv"}) {
        Chunk healthy{std::from_range,
                      frames_of(data_ / name) | std::views::drop(40) | std::views::stride(2) | std::views::take(50)};
        const auto expect_named = [&](Joint first, Joint second, std::size_t length) {
            mirror(healthy);
            const bool swaps_positions_only = (std::to_underlying(first) + std::to_underlying(second)) % 3 == 0;
            const Side side = healthy[25].hands[Side::right].active ? Side::right : Side::left;
            Chunk frames = healthy;
            for (Frame& frame : frames) {
                PerJoint<JointSample>& joints = frame.hands[side].joints;
                std::swap_ranges(&joints[first], &joints[first] + length, &joints[second]);
                if (swaps_positions_only && length == 1) {
                    std::swap(joints[first].pose.orientation, joints[second].pose.orientation);
                }
            }
            const auto findings = grave_findings(frames);
            EXPECT_TRUE(findings.size() == 1 && findings[0].code == swapped_joints &&
                        findings[0].joints.has_all({first, second}) &&
                        std::cmp_equal(findings[0].joints.size(), 2 * length))
                << name << ' ' << joint_names[first] << ' ' << joint_names[second] << ' ' << length << listed(findings);
        };
        for (const auto [first, second] : std::views::cartesian_product(all_joints, all_joints)) {
            if (first < second) {
                expect_named(first, second, 1);
            }
            if (first < second && metacarpals.has_all({first, second})) {
                const bool has_thumb = first == Joint::thumb_metacarpal;
                expect_named(first, has_thumb ? *child_of(second) : second, has_thumb ? 4 : 5);
            }
        }
    }
}

TEST_F(ReportedFaults, ForeignAxesAreNamedWithTheOptionThatReadsThem) {
    for_each_take([](const Take& healthy) {
        for (const Axes axes : all_axes | std::views::drop(1)) {
            // Enough conversions in a row come back to the start, so one fewer undoes one.
            Take take = healthy;
            const Conversion conversion{convention_of(axes), 1};
            for (int round = 0; round < 11; ++round) {
                std::ranges::for_each(take.frames, [&](Frame& frame) { conversion.apply(frame); });
            }
            const auto findings = grave_findings(take.frames);
            EXPECT_TRUE(std::ranges::contains(findings, bone_axis, &HandFinding::code));
            for (const HandFinding& finding : findings) {
                EXPECT_THAT(finding.message, HasSubstr(axes_titles[axes]));
                EXPECT_THAT(finding.remedy, HasSubstr(fmt::format("--axes {}", axes_names[axes])));
            }
        }
    });
}

TEST_F(ReportedFaults, ABoneThatStretchesIsFoundOnADeviceWhoseBonesAllVary) {
    Chunk frames = frames_of(data_ / "field/hololens2-right/tracking.csv");
    ASSERT_EQ(listed(grave_findings(frames)), "");
    for (Frame& frame : std::span{frames}.subspan(1000, 20)) {
        PerJoint<JointSample>& joints = frame.hands[Side::right].joints;
        const glm::vec3 more =
            0.7F * (joints[Joint::ring_distal].pose.position - joints[Joint::ring_intermediate].pose.position);
        joints[Joint::ring_distal].pose.position += more;
        joints[Joint::ring_tip].pose.position += more;
    }
    EXPECT_EQ(only_finding({frames}, bone_length).start(), frames[1000].time);
}

TEST_F(ReportedFaults, OrientationsFromPositionsAloneAreNearTheRealOnes) {
    const HandCompleter completer{
        {JointSet{Joint::palm} | (metacarpals & ~JointSet{Joint::thumb_metacarpal}), JointSet::all()}};
    PerDigit<std::vector<float>> degrees;
    for (const Frame& frame : frames_of(data_ / "recordings/quest-iwer-two-hands.csv")) {
        for (const Side side : both_sides) {
            const Hand& real = frame.hands[side];
            Hand hand;
            for (const Joint joint :
                 real.active ? JointSet{Joint::wrist, Joint::thumb_metacarpal} | (digit_joints & ~metacarpals)
                             : JointSet{}) {
                hand.joints[joint] = {{{real.joints[joint].pose.position}, {10}}};
            }
            completer.complete(hand, side);
            for (const Joint joint : real.active ? digit_joints : JointSet{}) {
                ASSERT_EQ(hand.joints[joint].flags, fully_tracked);
                degrees[*digit_of(joint)].push_back(
                    glm::degrees(angle_between(*hand.joints[joint].orientation(), *real.joints[joint].orientation())));
            }
        }
    }
    for (const Digit digit : all_digits) {
        std::ranges::sort(degrees[digit]);
        const float median = degrees[digit][degrees[digit].size() / 2];
        RecordProperty(std::string{digit_names[digit]}, fmt::format("{:.1f}", median));
        EXPECT_LT(median, 10) << digit_names[digit];
    }
}

} // namespace
} // namespace handscope::test
