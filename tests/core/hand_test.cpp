#include "core/sim/simulator.hpp"
#include "core/sim/wiggle.hpp"
#include "tests/support/fixtures.hpp"

#include <set>

namespace handscope::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

TEST(Joints, FollowOpenXrsOrderAndNames) {
    std::vector<std::string> names{"palm", "wrist", "thumb_metacarpal", "thumb_proximal", "thumb_distal", "thumb_tip"};
    for (const std::string finger : {"index", "middle", "ring", "little"}) {
        for (const char* bone : {"_metacarpal", "_proximal", "_intermediate", "_distal", "_tip"}) {
            names.push_back(finger + bone);
        }
    }
    EXPECT_TRUE(std::ranges::equal(names, joint_names));
    for (const Digit digit : all_digits) {
        for (const Joint joint : joints_of(digit)) {
            EXPECT_TRUE(joint_names[joint].starts_with(digit_names[digit]));
            EXPECT_EQ(digit_of(joint), digit);
            EXPECT_EQ(is_tip(joint), joint_names[joint].ends_with("tip"));
            EXPECT_EQ(parent_of(joint) == Joint::wrist, joint_names[joint].ends_with("metacarpal"));
        }
    }
}

TEST(Joints, HaveFourSeparateFlagBits) {
    EXPECT_TRUE(Flags{1}.has(Flag::orientation_valid));
    EXPECT_TRUE(Flags{2}.has(Flag::position_valid));
    EXPECT_TRUE(Flags{4}.has(Flag::orientation_tracked));
    EXPECT_TRUE(Flags{8}.has(Flag::position_tracked));
    EXPECT_FALSE(Flags{13}.has(Flag::position_valid));
}

TEST(Joints, ANewHandIsInactiveWithEveryFlagClear) {
    const Hand hand;
    EXPECT_FALSE(hand.active);
    EXPECT_EQ(hand.data_source, DataSource::unknown);
    for (const JointSample& joint : hand.joints) {
        EXPECT_EQ(joint.flags.bits + joint.velocity_flags.bits, 0);
    }
}

TEST(Joints, AValueWithoutItsValidBitIsNotOffered) {
    JointSample joint{{{{1, 2, 3}}, estimated}, 0.01F};
    EXPECT_TRUE(joint.valid_pose() && joint.radius());
    joint.flags = {13};
    EXPECT_FALSE(joint.position() || joint.radius() || joint.valid_pose());
    EXPECT_TRUE(joint.orientation());
    joint.flags = {14};
    EXPECT_TRUE(joint.position());
    EXPECT_FALSE(joint.orientation());
}

TEST(Joints, NumbersThatAreNoPoseAreNotOffered) {
    EXPECT_FALSE((Location{{{nan, 0, 0}}, fully_tracked}.position()));
    EXPECT_FALSE((Location{{{}, glm::quat::wxyz(0, 0, 0, 0)}, fully_tracked}.orientation()));
    for (const float radius : {0.0F, -0.01F, nan}) {
        EXPECT_FALSE((JointSample{{{}, fully_tracked}, radius}.radius()));
    }
}

TEST(Joints, HumanoidAxesPointYAtTheFingertipAndZOutOfThePalm) {
    const glm::quat humanoid = to_humanoid_axes(no_rotation);
    EXPECT_LT(glm::distance(humanoid * glm::vec3{0, 1, 0}, glm::vec3{0, 0, -1}), 1e-6F);
    EXPECT_LT(glm::distance(humanoid * glm::vec3{0, 0, 1}, glm::vec3{0, -1, 0}), 1e-6F);
}

TEST(Anatomy, EveryShapeKeepsOpenXrsConventionsOnBothHands) {
    for (const Side side : both_sides) {
        for (const HandShape& shape : {shapes::open(), shapes::point(), shapes::fist(), shapes::pinch(0.01F)}) {
            const PerJoint<Pose> poses = pose_hand(shape, side);
            for (const Joint joint : all_joints) {
                if (const auto next = child_of(joint)) {
                    EXPECT_LT(angle_between(inverse(poses[joint]) * poses[*next].position, glm::vec3{0, 0, -1}), 1e-3F);
                }
            }
            EXPECT_LT(glm::distance(2.0F * poses[Joint::palm].position,
                                    poses[Joint::middle_metacarpal].position + poses[Joint::middle_proximal].position),
                      1e-6F);
            EXPECT_EQ(poses[Joint::thumb_proximal].position.x < 0, side == Side::right);
        }
        EXPECT_LT(pose_hand(shapes::fist(), side)[Joint::middle_tip].position.y, -0.015F)
            << "fingers close away from +Y";
    }
}

TEST(Anatomy, APinchReachesTheGapAskedFor) {
    for (const float gap : {0.002F, 0.015F, 0.032F}) {
        const PerJoint<Pose> poses = pose_hand(shapes::pinch(gap), Side::left);
        EXPECT_NEAR(glm::distance(poses[Joint::thumb_tip].position, poses[Joint::index_tip].position), gap, 0.0005F);
    }
}

TEST(Simulator, HasNoiseEstimatesAndLossOnBothHandsAndSaysWhatItIs) {
    const Simulator noisy;
    const Simulator clean{{.noise = 0, .faults = false}};
    for (const Side side : both_sides) {
        std::set<int> flags;
        for (int index = 0; index < 12 * 90; index += 5) {
            const Frame frame = noisy.frame(index);
            ASSERT_EQ(frame.origin, Origin::simulator);
            const Hand& hand = frame.hands[side];
            ASSERT_EQ(hand.data_source, DataSource::unknown);
            flags.insert(hand.joints[Joint::little_tip].flags.bits);
            ASSERT_EQ(hand.active, hand.joints[Joint::wrist].flags != Flags{});
        }
        EXPECT_EQ(flags, (std::set{0, 3, 15}));
    }
    EXPECT_EQ(noisy.frame(7), noisy.frame(7));
    EXPECT_NE(noisy.frame(7), clean.frame(7));
    EXPECT_EQ(noisy.frame(90).time, std::chrono::seconds{1});
}

TEST(Simulator, VelocitiesMatchTheMotion) {
    const Simulator simulator{{.noise = 0}};
    const JointSample before = simulator.frame(80).hands[Side::right].joints[Joint::index_tip];
    const JointSample after = simulator.frame(81).hands[Side::right].joints[Joint::index_tip];
    ASSERT_GT(glm::length(before.linear_velocity), 0.1F);
    EXPECT_LT(glm::distance(before.linear_velocity, (after.pose.position - before.pose.position) * 90.0F), 0.01F);
    EXPECT_NEAR(glm::length(before.angular_velocity),
                angle_between(before.pose.orientation, after.pose.orientation) * 90, 0.1F);
}

TEST(Wiggle, MovesOnlyTheChosenJointAndWhatHangsFromIt) {
    Wiggle wiggle;
    wiggle.choose(Side::right, Joint::ring_intermediate);
    Frame moved;
    wiggle.advance(std::chrono::milliseconds{700}, [&](const Frame& frame) { moved = frame; });
    const Frame still = still_hands(shapes::open());
    EXPECT_EQ(moved.hands[Side::left], still.hands[Side::left]);
    for (const Joint joint : all_joints) {
        EXPECT_EQ(moved.hands[Side::right].joints[joint] != still.hands[Side::right].joints[joint],
                  joint >= Joint::ring_intermediate && joint <= Joint::ring_tip);
    }
}

} // namespace
} // namespace handscope::test
