#include "core/hand/anatomy.hpp"

namespace handscope {

namespace {

constexpr float millimetre = 0.001F;

/// A right hand, palm down, in millimetres: the thumb is towards -X and the fingers towards -Z.
struct DigitBuild {
    glm::vec3 base;
    /// Where a finger starts to bend. The thumb bends from its base.
    glm::vec3 knuckle;
    glm::vec3 lengths;
    std::array<float, 5> radii;
};

constexpr PerDigit<DigitBuild> builds{{{
    {{-22, -10, -27}, {-22, -10, -27}, {40, 33, 21}, {16.5F, 12, 10.4F, 8.8F}},
    {{-13, 0, -30}, {-24.5F, 0, -93}, {40, 24, 17}, {15, 11, 9.3F, 8.1F, 7.2F}},
    {{-1.5F, 1, -30}, {-2.5F, 2.5F, -95}, {44, 27.5F, 18}, {15, 11.2F, 9.4F, 8.2F, 7.3F}},
    {{9, 0, -29}, {18, 0, -89}, {41, 26, 17.5F}, {14.5F, 10.4F, 8.8F, 7.7F, 6.9F}},
    {{18, -3, -27}, {36, -4.5F, -79}, {32, 19.5F, 16}, {14, 9.6F, 7.9F, 7, 6.3F}},
}}};

glm::quat turn(float degrees, const glm::vec3& axis) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

void pose_digit(Digit digit, const DigitAngles& angles, PerJoint<Pose>& poses) {
    const DigitBuild& build = builds[digit];
    auto joints = joints_of(digit);
    if (digit != Digit::thumb) {
        const glm::vec3 along = glm::normalize(build.knuckle - build.base);
        poses[joints.front()] = {build.base * millimetre, glm::quatLookAtRH(along, glm::vec3{0, 1, 0})};
        joints = joints.subspan(1);
    }
    Pose pose{build.knuckle * millimetre, turn(angles.spread, {0, 1, 0})};
    for (int bone = 0; bone < 3; ++bone) {
        pose.orientation *= turn(-angles.bend[bone], {1, 0, 0}) * turn(bone == 0 ? angles.roll : 0, {0, 0, 1});
        poses[joints[bone]] = pose;
        pose.position = pose * glm::vec3{0, 0, -build.lengths[bone] * millimetre};
    }
    poses[joints.back()] = pose;
}

glm::vec3 tip_of(Digit digit, const DigitAngles& angles) {
    PerJoint<Pose> poses;
    pose_digit(digit, angles, poses);
    return poses[joints_of(digit).back()].position;
}

/// Coordinate descent on the thumb's two base angles and its curl.
DigitAngles reach_with_thumb(DigitAngles thumb, const glm::vec3& target) {
    const auto miss = [&](const DigitAngles& angles) { return glm::distance(tip_of(Digit::thumb, angles), target); };
    const std::array<DigitAngles, 3> moves{{{1, {0, 0, 0}}, {0, {1, 0, 0}}, {0, {0, 1, 1}}}};
    float step = 4;
    while (step > 0.001F) {
        const float before = miss(thumb);
        for (const DigitAngles& move : moves) {
            for (const float amount : {step, -step}) {
                const DigitAngles moved{thumb.spread + amount * move.spread, thumb.bend + amount * move.bend,
                                        thumb.roll};
                if (miss(moved) < miss(thumb)) {
                    thumb = moved;
                }
            }
        }
        step *= miss(thumb) < before ? 1.0F : 0.5F;
    }
    return thumb;
}

} // namespace

HandShape blend(const HandShape& from, const HandShape& to, float amount) {
    HandShape shape;
    for (const Digit digit : all_digits) {
        shape[digit] = {glm::mix(from[digit].spread, to[digit].spread, amount),
                        glm::mix(from[digit].bend, to[digit].bend, amount),
                        glm::mix(from[digit].roll, to[digit].roll, amount)};
    }
    return shape;
}

HandShape shapes::open() {
    return {{{{47, {16, 8, 6}, 62}, {10, {4, 4, 3}}, {0, {4, 4, 3}}, {-9, {4, 4, 3}}, {-21, {4, 4, 3}}}}};
}

HandShape shapes::relaxed() {
    return {{{{38, {22, 14, 10}, 68}, {4, {14, 18, 8}}, {0, {17, 22, 10}}, {-4, {19, 25, 11}}, {-10, {20, 26, 12}}}}};
}

HandShape shapes::fist() {
    return {{{{22, {40, 38, 48}, 72}, {-3, {80, 98, 55}}, {0, {83, 98, 55}}, {3, {85, 98, 55}}, {6, {86, 95, 55}}}}};
}

HandShape shapes::point() {
    HandShape shape = fist();
    shape[Digit::index] = {2, {6, 4, 2}};
    return shape;
}

HandShape shapes::pinch(float gap) {
    HandShape shape = relaxed();
    shape[Digit::index] = {4, {56 - 300 * gap, 48, 22}};
    const glm::vec3 towards_thumb = glm::normalize(glm::vec3{-0.2F, -0.15F, 0.95F});
    const glm::vec3 target = tip_of(Digit::index, shape[Digit::index]) + gap * towards_thumb;
    shape[Digit::thumb] = reach_with_thumb({20, {38, 14, 14}, 85}, target);
    return shape;
}

PerJoint<Pose> pose_hand(const HandShape& shape, Side side) {
    PerJoint<Pose> poses;
    for (const Digit digit : all_digits) {
        pose_digit(digit, shape[digit], poses);
    }
    poses[Joint::palm] = {(poses[Joint::middle_metacarpal].position + poses[Joint::middle_proximal].position) / 2.0F,
                          poses[Joint::middle_metacarpal].orientation};
    if (side == Side::left) {
        for (Pose& pose : poses) {
            pose = mirrored(pose);
        }
    }
    return poses;
}

float anatomical_radius(Joint joint) {
    const auto digit = digit_of(joint);
    if (!digit) {
        return (joint == Joint::wrist ? 19.0F : 14.0F) * millimetre;
    }
    return builds[*digit].radii[std::to_underlying(joint) - std::to_underlying(joints_of(*digit).front())] * millimetre;
}

} // namespace handscope
