#include "core/import/import.hpp"
#include "core/retarget/retargeter.hpp"
#include "core/rig/engine_rules.hpp"
#include "core/sim/simulator.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/recordings.hpp"

#include <rapidcheck/gtest.h>

namespace handscope::test {
namespace {

using enum RetargetMethod;
using enum UpdateMode;
constexpr Side side = Side::right;

Hand hand_in(const HandShape& shape) {
    return still_hands(shape).hands[side];
}

struct Posed {
    Posed(Model model, RetargetMethod method, UpdateMode mode = full)
        : rig{auto_rig(std::move(model))}, retargeter{make_retargeter(rig, side, method, mode)} {}

    NodeIndex bone(Joint joint) const { return rig.hands[side]->bones[joint].value(); }
    Pose world(Joint joint) const { return decompose(retargeter->world(bone(joint))).pose; }
    Pose local(Joint joint) const { return retargeter->local(bone(joint)).pose; }
    Pose rest(Joint joint) const { return decompose(rig.model->nodes[bone(joint)].local).pose; }
    testing::AssertionResult follows(const Hand& hand, Joint joint) const {
        return is_near(world(joint), to_humanoid_axes(hand.joints[joint].pose));
    }

    Rig rig;
    std::unique_ptr<Retargeter> retargeter;
};

class Both : public testing::TestWithParam<RetargetMethod> {};
INSTANTIATE_TEST_SUITE_P(Retargeters, Both, testing::Values(adaptive, engine));

TEST_P(Both, FullModePutsEveryBoneOnItsJointAndWritesNoScale) {
    Posed posed{small_hand(side), GetParam()};
    Hand hand = hand_in(shapes::fist());
    for (JointSample& joint : hand.joints) {
        joint.pose.position *= 1.2F;
    }
    posed.retargeter->update(hand);
    for (const Joint joint : all_joints) {
        EXPECT_TRUE(posed.follows(hand, joint)) << joint_names[joint];
        EXPECT_LT(glm::distance(posed.retargeter->local(posed.bone(joint)).scale, glm::vec3{1}), 1e-4F);
        const Pose parent = to_humanoid_axes(hand.joints[parent_of(joint).value_or(Joint::palm)].pose);
        EXPECT_TRUE(is_near(posed.local(joint), inverse(parent) * to_humanoid_axes(hand.joints[joint].pose)))
            << joint_names[joint];
    }
    EXPECT_EQ(posed.rig.model->nodes[3].local, small_hand(side).nodes[3].local) << "the rest pose is untouched";
}

TEST_P(Both, RotationOnlyKeepsTheModelsOwnOffsets) {
    Posed posed{small_hand(side), GetParam(), rotation_only};
    Hand hand = hand_in(shapes::fist());
    for (JointSample& joint : hand.joints) {
        joint.pose.position *= 1.2F;
    }
    posed.retargeter->update(hand);
    for (const Joint joint : std::span{all_joints}.subspan(2)) {
        EXPECT_LT(glm::distance(posed.local(joint).position, posed.rest(joint).position), 1e-5F);
        EXPECT_LT(angle_between(posed.world(joint).orientation, to_humanoid_axes(hand.joints[joint].pose.orientation)),
                  1e-3F);
    }
}

TEST_P(Both, RestsUntilTheFirstValidFrameThenKeepsItAsStale) {
    Posed posed{small_hand(side), GetParam()};
    Hand hand = hand_in(shapes::fist());
    hand.active = false;
    posed.retargeter->update(hand);
    EXPECT_EQ(posed.retargeter->state(), PoseState::rest);
    EXPECT_TRUE(is_near(posed.local(Joint::index_proximal), posed.rest(Joint::index_proximal)));
    hand.active = true;
    posed.retargeter->update(hand);
    Hand lost = hand_in(shapes::open());
    for (JointSample& joint : lost.joints) {
        joint.flags = {};
    }
    for (const Hand& no_data : {lost, Hand{}}) {
        posed.retargeter->update(no_data);
        EXPECT_EQ(posed.retargeter->state(), PoseState::stale);
        EXPECT_TRUE(posed.follows(hand, Joint::index_tip));
    }
    EXPECT_EQ(make_retargeter(posed.rig, side, GetParam(), full)->state(), PoseState::rest) << "a new one has no cache";
}

TEST_P(Both, AnInvalidJointKeepsItsLastLocalPoseAndIsMarked) {
    for (const bool is_garbage_under_valid : {false, true}) {
        Posed posed{small_hand(side), GetParam()};
        posed.retargeter->update(hand_in(shapes::fist()));
        const Pose last = posed.local(Joint::index_intermediate);
        Hand hand = hand_in(shapes::open());
        hand.joints[Joint::index_intermediate] = {
            {{glm::vec3{std::nanf("")}}, is_garbage_under_valid ? fully_tracked : Flags{}}};
        for (int frame = 0; frame < 500; ++frame) {
            posed.retargeter->update(hand);
        }
        EXPECT_TRUE(is_near(posed.local(Joint::index_intermediate), last));
        EXPECT_TRUE(posed.retargeter->is_held(Joint::index_intermediate));
        EXPECT_FALSE(posed.retargeter->is_held(Joint::index_distal));
        EXPECT_TRUE(posed.follows(hand, Joint::index_distal));
    }
}

TEST_P(Both, AnEstimatedJointIsDriven) {
    Posed posed{small_hand(side), GetParam()};
    Hand hand = hand_in(shapes::fist());
    hand.joints[Joint::ring_distal].flags = estimated;
    posed.retargeter->update(hand);
    EXPECT_TRUE(posed.follows(hand, Joint::ring_distal));
}

TEST_P(Both, ShowsABodysHandRelativeToItsWrist) {
    Model model = small_hand(side);
    insert_node(model, 0, {.name = "Hips", .bind = to_matrix(Pose{{0, -1, 0}}), .is_bone = true});
    insert_node(model, 1, {.name = "Arm", .parent = 0, .bind = to_matrix(Pose{{0, -0.6F, 0}}), .is_bone = true});
    model.nodes[2].parent = 1;
    settle(model);
    Posed posed{model, GetParam()};
    ASSERT_TRUE(posed.rig.is_body);
    const Hand hand = hand_in(shapes::fist());
    posed.retargeter->update(hand);
    EXPECT_TRUE(posed.follows(hand, Joint::little_tip));
    EXPECT_EQ(posed.retargeter->driven()[Joint::wrist].has_value(), GetParam() == adaptive);
}

/// Valid frames take a shortcut. The same frames with overlong quaternions mean the same and do not.
RC_GTEST_PROP(Retargeters, TheShortcutChangesNoPoseWhateverFollowsIt,
              (std::uint32_t seed, bool is_engine, bool is_body)) {
    std::mt19937 random{seed};
    Model model = small_hand(side);
    if (is_body) {
        insert_node(model, 0, {.name = "Hips", .bind = to_matrix(Pose{{0, -1, 0}}), .is_bone = true});
        insert_node(model, 1, {.name = "Arm", .parent = 0, .bind = to_matrix(Pose{{0, -0.6F, 0}}), .is_bone = true});
        model.nodes[2].parent = 1;
        settle(model);
    }
    const std::array both{Posed{model, is_engine ? engine : adaptive}, Posed{model, is_engine ? engine : adaptive}};
    static const Simulator simulator{{.faults = false}};
    for (int frame = 0; frame < 8; ++frame) {
        Hand hand = simulator.frame(static_cast<std::int64_t>(random() % 1000)).hands[side];
        JointSample& victim = hand.joints[all_joints[random() % (random() % 2 == 0 ? 2 : joint_count)]];
        switch (random() % 8) {
        case 0: hand.active = false; break;
        case 1: victim.flags.clear(Flag::orientation_valid); break;
        case 2: victim.pose.position.y = std::nanf(""); break;
        case 3: victim.pose.orientation *= 0; break;
        default: victim.pose.orientation *= 1.1F;
        }
        both[0].retargeter->update(hand);
        for (JointSample& joint : hand.joints) {
            joint.pose.orientation *= 3;
        }
        both[1].retargeter->update(hand);
        RC_ASSERT(both[0].retargeter->state() == both[1].retargeter->state());
        for (const Joint joint : all_joints) {
            RC_ASSERT(bool{is_near(both[0].world(joint), both[1].world(joint), 0.01F, 0.01F)});
            RC_ASSERT(bool{is_near(both[0].local(joint), both[1].local(joint), 0.01F, 0.01F)});
            RC_ASSERT(both[0].retargeter->is_held(joint) == both[1].retargeter->is_held(joint));
        }
    }
}

TEST(Engine, SkipsAFrameWhosePalmOrientationIsInvalidAndKeepsTheCache) {
    Posed posed{small_hand(side), engine};
    Hand hand = hand_in(shapes::fist());
    posed.retargeter->update(hand);
    const Pose cached = posed.local(Joint::index_proximal);
    hand.joints[Joint::palm].flags.clear(Flag::orientation_valid);
    posed.retargeter->update(hand);
    EXPECT_EQ(posed.retargeter->state(), PoseState::skipped);
    EXPECT_TRUE(is_near(posed.local(Joint::index_proximal), posed.rest(Joint::index_proximal)));
    hand.joints[Joint::palm].flags = {13};
    posed.retargeter->update(hand);
    EXPECT_EQ(posed.retargeter->state(), PoseState::stale) << "no palm position is no tracking data";
    EXPECT_TRUE(is_near(posed.local(Joint::index_proximal), cached));
}

TEST(Adaptive, AnchorsOnTheWristWithoutAPalmAndElseHolds) {
    Posed posed{small_hand(side), adaptive};
    Hand hand = hand_in(shapes::fist());
    hand.joints[Joint::palm].flags.clear(Flag::orientation_valid);
    posed.retargeter->update(hand);
    EXPECT_TRUE(posed.follows(hand, Joint::index_tip));
    Hand unanchored = hand_in(shapes::open());
    unanchored.joints[Joint::palm].flags = unanchored.joints[Joint::wrist].flags = {14};
    posed.retargeter->update(unanchored);
    EXPECT_EQ(posed.retargeter->state(), PoseState::stale);
    EXPECT_TRUE(posed.follows(hand, Joint::index_tip));
}

TEST(Engine, FindsBonesByExactNameAndSilentlySkipsTheChildOfAnUnmappedOne) {
    Model model = small_hand(side);
    model.nodes[node_named(model, "RightIndexProximal")].name = "rightIndexProximal";
    Posed posed{model, engine};
    const Hand hand = hand_in(shapes::fist());
    posed.retargeter->update(hand);
    for (const Joint undriven : {Joint::index_proximal, Joint::index_intermediate}) {
        EXPECT_FALSE(posed.retargeter->driven()[undriven]);
        EXPECT_TRUE(is_near(posed.local(undriven), posed.rest(undriven)));
    }
    EXPECT_TRUE(is_near(posed.local(Joint::index_distal),
                        inverse(to_humanoid_axes(hand.joints[Joint::index_intermediate].pose)) *
                            to_humanoid_axes(hand.joints[Joint::index_distal].pose)));
    EXPECT_FALSE(posed.follows(hand, Joint::index_distal)) << "children inherit the error";
    EXPECT_TRUE(posed.follows(hand, Joint::middle_tip));
}

TEST(Engine, NamesAreThoseAfterImport) {
    EXPECT_EQ(engine::bone_name(Side::left, Joint::wrist), "LeftHand");
    EXPECT_EQ(engine::bone_name(Side::right, Joint::little_intermediate), "RightLittleIntermediate");
    const Model model{.nodes = {{.name = "a:b/c", .is_bone = true},
                                {.name = "X", .is_bone = true},
                                {.name = "X", .is_bone = true},
                                {.name = "X", .has_mesh = true}}};
    EXPECT_EQ(engine::imported_names(model), (std::vector<std::string>{"a_b_c", "X_2", "X_3", "X"}));
}

TEST(Engine, TreatsAPlainNodeBetweenBonesAsAnUnmappedBoneWhichAdaptiveComposesAcross) {
    Model model = small_hand(side);
    const NodeIndex below = node_named(model, "RightRingIntermediate");
    insert_node(model, below, {.name = "Helper", .parent = model.nodes[below].parent, .bind = model.nodes[below].bind});
    model.nodes[below + 1].parent = below;
    settle(model);
    link_bones(model);
    const Hand hand = hand_in(shapes::fist());
    for (const RetargetMethod method : {engine, adaptive}) {
        Posed posed{model, method};
        posed.retargeter->update(hand);
        EXPECT_EQ(bool{posed.follows(hand, Joint::ring_distal)}, method == adaptive);
    }
}

/// The farthest that any vertex of the two lies apart, in millimetres.
float skin_gap(const Posed& a, const Posed& b) {
    float gap = 0;
    for (std::size_t i = 0; i < a.rig.model->meshes[0].vertices.size(); ++i) {
        const auto skinned = [&](const Posed& posed) {
            const Vertex& vertex = posed.rig.model->meshes[0].vertices[i];
            return posed.retargeter->skin_matrices()[vertex.nodes[0]] * glm::vec4{vertex.position, 1};
        };
        gap = std::max(gap, 1000 * glm::distance(skinned(a), skinned(b)));
    }
    return gap;
}

RC_GTEST_PROP(Adaptive, MakesUpForAxesUnitsAndMirroringWhereTheEngineDoesNot,
              (std::uint32_t seed, bool mirror, bool rotation_alone)) {
    std::mt19937 random{seed};
    Model model = small_hand(mirror ? Side::left : side);
    for (Node& node : model.nodes) {
        node.name.replace(0, mirror ? 4 : 5, "Right");
        glm::vec3 axis{0};
        axis[static_cast<int>(random() % 3)] = 1;
        node.bind *= glm::mat4_cast(glm::angleAxis(glm::radians(90.0F * static_cast<float>(1 + random() % 3)), axis));
    }
    const float unit = std::array{1.0F, 100.0F, 1000.0F}[random() % 3];
    transform_model(model, to_matrix(Transform{{{1, 2, 3}, random_rotation(random)},
                                               glm::vec3{mirror ? -unit : unit, unit, unit}}));
    const UpdateMode mode = rotation_alone ? rotation_only : full;
    Model reference = small_hand(mirror ? Side::left : side);
    transform_model(reference, to_matrix(Transform{{}, {mirror ? -1 : 1, 1, 1}}));
    const std::array all{Posed{reference, adaptive, mode}, Posed{model, adaptive, mode}, Posed{model, engine, mode}};
    for (const Posed& posed : all) {
        posed.retargeter->update(hand_in(shapes::pinch(0.015F)));
    }
    RC_ASSERT(skin_gap(all[0], all[1]) < 0.1F);
    RC_ASSERT(skin_gap(all[0], all[2]) > 5);
}

TEST(Adaptive, TrustsAuthoredAxesNearTheConventionAndLetsGeometryDecideTheRest) {
    const auto axes_after_turning = [](float degrees) {
        Model model = small_hand(side);
        Node& node = model.nodes[node_named(model, "RightIndexProximal")];
        const glm::quat geometric = decompose(node.bind).pose.orientation;
        node.bind *= glm::mat4_cast(glm::angleAxis(glm::radians(degrees), glm::vec3{1, 0, 0}));
        return glm::degrees(
            angle_between(auto_rig(model).hands[side]->frames[Joint::index_proximal].orientation, geometric));
    };
    EXPECT_NEAR(axes_after_turning(10), 10, 0.05);
    EXPECT_NEAR(axes_after_turning(100), 10, 0.05);
    EXPECT_NEAR(axes_after_turning(45), 0, 0.05);
}

TEST_F(RealData, ConventionalRigsFollowTheQuestRecordingWithinATenthOfAMillimetreAndDegree) {
    const Chunk frames = frames_of(data_ / "recordings/quest-iwer-two-hands.csv");
    for (const Side hand : both_sides) {
        const auto godot = data_ / "rigs" /
                           (hand == Side::left ? "godot-humanoid-left/LeftHandHumanoid.gltf"
                                               : "godot-humanoid-right/RightHandHumanoid.gltf");
        for (const Rig& rig : {auto_rig(own_hand(hand)), auto_rig(import_model(godot))}) {
            for (const RetargetMethod method : {adaptive, engine}) {
                const auto retargeter = make_retargeter(rig, hand, method, full);
                int compared = 0;
                for (const Frame& frame : frames) {
                    retargeter->update(frame.hands[hand]);
                    for (const Joint joint : all_joints) {
                        if (const auto bone = rig.hands[hand]->bones[joint]; bone && frame.hands[hand].active) {
                            ASSERT_TRUE(is_near(decompose(retargeter->world(*bone)).pose,
                                                to_humanoid_axes(*frame.hands[hand].joints[joint].valid_pose())))
                                << joint_names[joint] << " " << retarget_method_names[method];
                            ++compared;
                        }
                    }
                }
                EXPECT_GT(compared, 25 * 500);
            }
        }
    }
}

} // namespace
} // namespace handscope::test
