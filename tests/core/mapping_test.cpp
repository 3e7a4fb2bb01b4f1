#include "core/hand/anatomy.hpp"
#include "core/import/import.hpp"
#include "core/mapping/map_file.hpp"
#include "core/mapping/mapper.hpp"
#include "core/mapping/name_hints.hpp"
#include "core/rig/chains.hpp"
#include "tests/support/fixtures.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace handscope::test {
namespace {

using testing::HasSubstr;

/// The same skeleton with noise for names, siblings shuffled, bone axes turned at random, and the
/// whole turned and rescaled. gltf_index remembers each node's old index.
Model disguised(const Model& model, std::mt19937& random) {
    const auto children = children_by_node(model);
    const float scale = std::pow(10.0F, std::uniform_real_distribution{-3.0F, 3.0F}(random));
    const glm::mat4 move = to_matrix(Transform{{{}, random_rotation(random)}, glm::vec3{scale}});
    Model copy;
    const std::function<void(NodeIndex, std::optional<NodeIndex>)> add = [&](NodeIndex old,
                                                                             std::optional<NodeIndex> parent) {
        const NodeIndex index = copy.nodes.size();
        Node& node = copy.nodes.emplace_back(model.nodes[old]);
        node.name = fmt::format("n{}", random());
        node.parent = parent;
        node.gltf_index = old;
        node.bind = move * node.bind * glm::mat4_cast(random_rotation(random));
        std::vector<NodeIndex> order = children[old];
        std::ranges::shuffle(order, random);
        for (const NodeIndex child : order) {
            add(child, index);
        }
    };
    add(0, std::nullopt);
    settle(copy);
    return copy;
}

struct Tally {
    int right = 0;
    int total = 0;

    void add(const BoneMaps& truth, const Model& copy) {
        const BoneMaps found = map_hands(copy).bones;
        for (const Side side : both_sides) {
            for (const Joint joint : std::span{all_joints}.subspan(2)) {
                total += truth[side][joint] ? 1 : 0;
                right += found[side][joint] && copy.nodes[*found[side][joint]].gltf_index == truth[side][joint] ? 1 : 0;
            }
        }
    }
};

// The end-to-end tests check the undisguised maps against each rig's truth.json.
TEST_F(RealData, FingerJointsStillMapWhenRigsAreDisguised) {
    std::mt19937 random{2027};
    Tally all;
    for (const RealRig& rig : rigs()) {
        const Model model = import_model(rig.file);
        const BoneMaps truth = map_hands(model).bones;
        const auto has_five_digits = [](const BoneMap& bones) {
            return bones[Joint::ring_proximal] && bones[Joint::little_proximal];
        };
        Tally one;
        for (int round = 0; round < 10 && std::ranges::any_of(truth, has_five_digits); ++round) {
            one.add(truth, disguised(model, random));
        }
        if (one.right != one.total) {
            fmt::print("{}: {} of {}\n", rig.name, one.right, one.total);
        }
        all = {all.right + one.right, all.total + one.total};
    }
    fmt::print("{} of {} finger joints\n", all.right, all.total);
    EXPECT_EQ(all.total, 4500);
    EXPECT_EQ(all.right, all.total);
}

/// Builds rigs in other conventions, from a hand of random proportions and pose.
class Builder {
public:
    explicit Builder(std::uint32_t seed) : random_{seed} { model_.nodes.push_back({.name = "Scene"}); }

    struct Style {
        bool metacarpals = false;
        bool tips = false;
        /// A bone before the thumb's metacarpal, and a metacarpal for the little finger alone.
        bool trapezium = false;
        /// Unweighted leaves at knuckles, nails and pads.
        bool markers = false;
        /// One bone for index and middle, and one for ring and little.
        bool shared_carpals = false;
        /// Weighted helpers with children of their own at each knuckle.
        bool correctives = false;
        /// An unweighted copy of each digit, as control rigs leave behind.
        bool control_chains = false;
        bool flat = false;
        bool thumb_on_index = false;
        /// Metacarpals that are leaves beside their fingers.
        bool sibling_metacarpals = false;
        /// Digits that hang from the root. Nothing then ties the wrist to them, so it is left out.
        bool detached = false;
    };

    NodeIndex add(NodeIndex parent, const glm::vec3& at, bool is_weighted = true) {
        model_.nodes.push_back(
            {.parent = parent, .bind = to_matrix(Pose{at}), .is_bone = true, .is_weighted = is_weighted});
        return model_.nodes.size() - 1;
    }

    void add_hand(NodeIndex parent, const Pose& place, Side side, const Style& style) {
        PerJoint<Pose> at = pose_hand(
            blend(shapes::open(), style.flat ? shapes::relaxed() : shapes::fist(), between(0, style.flat ? 1 : 0.4F)),
            side);
        const glm::vec3 stretch{between(0.85F, 1.2F), 1, between(0.85F, 1.15F)};
        for (Pose& pose : at) {
            pose = place *
                   Pose{pose.position * stretch + 0.002F * glm::vec3{between(-1, 1), between(-1, 1), between(-1, 1)},
                        pose.orientation};
        }
        BoneMap& bones = truth_[side];
        const NodeIndex wrist = *(bones[Joint::wrist] = add(parent, at[Joint::wrist].position));
        add(add(wrist, at[Joint::palm] * glm::vec3{0, -0.03F, 0}, false),
            at[Joint::palm] * glm::vec3{0, -0.03F, -0.05F}, false);
        NodeIndex carpal = style.detached ? 0 : wrist;
        for (const Digit digit : {Digit::index, Digit::middle, Digit::ring, Digit::little, Digit::thumb}) {
            carpal = digit != Digit::thumb || style.detached ? carpal
                     : style.thumb_on_index                  ? *bones[Joint::index_metacarpal]
                                                             : wrist;
            if (style.shared_carpals && (digit == Digit::index || digit == Digit::ring)) {
                carpal = add(wrist, at[joints_of(digit).front()].position);
            }
            NodeIndex above =
                style.trapezium && digit == Digit::thumb
                    ? add(wrist, 0.4F * at[Joint::wrist].position + 0.6F * at[Joint::thumb_metacarpal].position)
                    : carpal;
            NodeIndex control = wrist;
            for (const Joint joint : joints_of(digit)) {
                const bool is_absent = is_tip(joint)
                                           ? !style.tips
                                           : is_metacarpal(joint) && digit != Digit::thumb && !style.metacarpals &&
                                                 !(style.trapezium && digit == Digit::little);
                if (is_absent) {
                    continue;
                }
                above = *(bones[joint] = add(style.flat ? parent : above, at[joint].position, !is_tip(joint)));
                above = style.sibling_metacarpals && is_metacarpal(joint) && digit != Digit::thumb ? wrist : above;
                control = style.control_chains ? add(control, at[joint].position, false) : control;
                decorate(above, at[joint], joint, style);
            }
        }
        bones[Joint::wrist] = style.detached ? std::nullopt : bones[Joint::wrist];
    }

    /// With five-toed feet, and hair that fans out as fingers do.
    void add_body(const std::optional<Style>& style) {
        const NodeIndex hips = add(0, {0, 1, 0});
        const NodeIndex chest = add(add(hips, {0, 1.2F, 0}), {0, 1.4F, 0});
        const NodeIndex head = add(add(chest, {0, 1.5F, 0}), {0, 1.6F, 0});
        for (const float x : {-0.06F, -0.03F, 0.0F, 0.03F, 0.06F}) {
            add(add(add(head, {x, 1.7F, -0.08F + x * x * 8}), {x, 1.64F, -0.1F}), {x, 1.58F, -0.1F});
        }
        for (const Side side : both_sides) {
            const float x = side == Side::left ? 1 : -1;
            const NodeIndex foot = add(add(add(hips, {0.1F * x, 0.95F, 0}), {0.1F * x, 0.5F, 0}), {0.1F * x, 0.08F, 0});
            const NodeIndex ball = add(foot, {0.1F * x, 0.02F, 0.11F});
            for (const float toe : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F}) {
                const glm::vec3 base{(0.07F + 0.017F * toe) * x, 0.02F, 0.15F - 0.007F * toe};
                add(add(ball, base), base + glm::vec3{0, 0, 0.022F});
            }
            const NodeIndex elbow =
                add(add(add(chest, {0.05F * x, 1.45F, 0}), {0.18F * x, 1.45F, 0}), {0.45F * x, 1.45F, 0});
            add(elbow, {0.6F * x, 1.45F, 0});
            if (style) {
                add_hand(elbow, {{0.7F * x, 1.45F, 0}, glm::angleAxis(glm::radians(-90 * x), glm::vec3{0, 1, 0})}, side,
                         *style);
            }
        }
    }

    bool maps_exactly() {
        const Model copy = disguised(model_, random_);
        BoneMaps found = map_hands(copy).bones;
        EXPECT_THAT(find_tangles(model_, truth_, 1), testing::IsEmpty()) << "a right map is never called crossed";
        for (BoneMap& bones : found) {
            for (auto& bone : bones) {
                bone = bone ? copy.nodes[*bone].gltf_index : std::nullopt;
            }
        }
        return found == truth_;
    }

private:
    float between(float least, float most) { return std::uniform_real_distribution{least, most}(random_); }

    void decorate(NodeIndex bone, const Pose& pose, Joint joint, const Style& style) {
        if (is_tip(joint) || is_metacarpal(joint)) {
            return;
        }
        if (style.markers) {
            add(bone, pose * glm::vec3{0, 0.009F, 0}, false);
            add(bone, pose * glm::vec3{0, -0.006F, -0.011F}, false);
        }
        if (style.correctives && !is_tip(*child_of(joint))) {
            const NodeIndex half = add(bone, pose.position);
            add(half, pose * glm::vec3{0, 0.01F, 0});
            add(half, pose * glm::vec3{0, -0.01F, -0.003F});
        }
    }

    std::mt19937 random_;
    Model model_;
    BoneMaps truth_;
};

TEST(Mapping, FindsHandsInOtherConventionsWithNoNamesAtAll) {
    const std::vector<std::pair<const char*, Builder::Style>> styles{
        {"three bones a digit", {}},
        {"end bones", {.tips = true}},
        {"metacarpals", {.metacarpals = true}},
        {"every joint", {.metacarpals = true, .tips = true}},
        {"trapezium", {.trapezium = true}},
        {"trapezium and markers", {.tips = true, .trapezium = true, .markers = true}},
        {"shared carpals", {.shared_carpals = true}},
        {"correctives", {.metacarpals = true, .correctives = true}},
        {"control chains", {.metacarpals = true, .control_chains = true}},
        {"flat", {.metacarpals = true, .tips = true, .flat = true}},
        {"thumb on the index metacarpal", {.metacarpals = true, .thumb_on_index = true}},
        {"sibling metacarpals", {.metacarpals = true, .sibling_metacarpals = true}},
        {"detached digits", {.detached = true}},
    };
    constexpr int rounds = 40;
    int all_exact = 0;
    for (const auto& [name, style] : styles) {
        int exact = 0;
        for (int round = 0; round < rounds; ++round) {
            Builder builder{static_cast<std::uint32_t>(round)};
            if (style.detached || (round % 2 == 0 && !style.flat)) {
                builder.add_body(style);
            } else {
                builder.add_hand(0, {}, round % 4 == 1 ? Side::left : Side::right, style);
            }
            exact += builder.maps_exactly() ? 1 : 0;
        }
        EXPECT_GE(exact, rounds - 1) << name;
        all_exact += exact;
    }
    fmt::print("{} of {} made-up rigs are exact\n", all_exact, rounds * styles.size());
    EXPECT_GE(all_exact, 519);
}

TEST(Mapping, TakesNeitherToesNorHairForAHand) {
    Builder builder{1};
    builder.add_body(std::nullopt);
    EXPECT_TRUE(builder.maps_exactly());
}

TEST(Mapping, SaysNoHandOfRandomSkeletons) {
    int false_hands = 0;
    for (std::uint32_t seed = 0; seed < 200; ++seed) {
        std::mt19937 random{seed};
        Model model{.nodes = {{}}};
        for (NodeIndex node = 1; node < 60; ++node) {
            const NodeIndex parent = random() % 4 == 0 ? random() % std::min<NodeIndex>(node, 6) : node - 1;
            const glm::vec3 step = random_rotation(random) * glm::vec3{0.1F, 0, 0};
            model.nodes.push_back(
                {.parent = parent, .bind = model.nodes[parent].bind * to_matrix(Pose{step}), .is_bone = true});
        }
        false_hands += map_hands(model).bones != BoneMaps{} ? 1 : 0;
    }
    fmt::print("{} of 200 random skeletons pass for a hand\n", false_hands);
    EXPECT_LE(false_hands, 1);
}

TEST(Mapping, ChiralityOverrulesNames) {
    Model model = small_hand(Side::left);
    transform_model(model, to_matrix(Transform{{}, {-1, 1, 1}}));
    const Mapping mapping = map_hands(model);
    EXPECT_TRUE(is_empty(mapping.bones[Side::left]));
    EXPECT_EQ(mapping.bones[Side::right][Joint::ring_tip], node_named(model, "LeftRingTip"));
    EXPECT_THAT(mapping.evidence[Side::right][Joint::ring_tip].reason, HasSubstr("third finger"));
}

TEST(Mapping, TakesTheEnginesNamesForAHandTooSmallToRecognise) {
    Model model = small_hand(Side::right);
    while (model.nodes.size() > 4) {
        remove_node(model, model.nodes.size() - 1);
    }
    EXPECT_EQ(map_hands(model).bones[Side::right][Joint::thumb_proximal], node_named(model, "RightThumbProximal"));
}

TEST(Mapping, ReadsHintsFromNames) {
    for (const char* name :
         {"mixamorig:LeftHandIndex2", "b_l_index1", "lIndex1", "J_Bip_L_Index1", "左人指１", "Index.Middle.L"}) {
        EXPECT_EQ(read_name(name).digit, Digit::index) << name;
        EXPECT_EQ(read_name(name).side, Side::left) << name;
    }
    EXPECT_FALSE(read_name("SpringBone").digit);
    EXPECT_TRUE(read_name("Bip01 R Finger0Nub").end);
}

TEST(MapFile, KeepsAnyNamesAndTheUsersChoices) {
    Model model = small_hand(Side::right);
    model.nodes[3].name = model.nodes[4].name = "親\"指\\%s##";
    model.nodes[5].name = "not UTF-8 \xff";
    const BoneMaps bones = assign_bone(map_hands(model).bones, Side::right, Joint::index_tip, 4);
    EXPECT_EQ(std::ranges::count(bones[Side::right], 4), 1);
    EXPECT_EQ(load_map(Scratch{}.write("map.json", map_to_json(model, bones)), model), bones);
}

TEST(MapFile, ReadsVersion1AndNamesWhatIsWrong) {
    const Model model = small_hand(Side::right);
    const auto load = [&](std::string_view text) { return load_map(Scratch{}.write("map.json", text), model); };
    const BoneMaps stored = load(
        R"({"format": "handscope-bone-map", "version": 1, "hands": {"right": {"bones": {"wrist": "RightHand", "palm": {"name": "RightPalm", "occurrence": 1}}}}})");
    EXPECT_EQ(stored[Side::right][Joint::wrist], node_named(model, "RightHand"));
    EXPECT_EQ(stored[Side::right][Joint::palm], node_named(model, "RightPalm"));
    for (const auto& [text, cause] : std::vector<std::pair<const char*, const char*>>{
             {"{", "map.json: not valid JSON"},
             {"[]", "no bone map"},
             {R"({"version": 2, "hands": {}})", "format version 2"},
             {R"({"hands": {"left": {"bones": {"elbow": "RightHand"}}}})", "hands.left.bones.elbow: no such joint"},
             {R"({"hands": {"left": {"bones": {"wrist": "Nope"}}}})", "no bone named \"Nope\""},
             {R"({"hands": {"left": {"bones": {"wrist": "RightHand", "palm": "RightHand"}}}})", "already given"}}) {
        EXPECT_THAT(error_of([&] { load(text); }), HasSubstr(cause));
    }
}

} // namespace
} // namespace handscope::test
