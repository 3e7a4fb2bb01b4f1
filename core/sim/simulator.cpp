#include "core/sim/simulator.hpp"

#include <algorithm>
#include <random>

namespace handscope {

namespace {

constexpr double cycle_s = to_seconds(Simulator::cycle);

struct Span {
    double from;
    double to;

    bool holds(double seconds) const { return seconds >= from && seconds < to; }
};
constexpr Span fingers_hidden{7.5, 8.5};
constexpr Span hand_lost{10.2, 10.9};

/// The left hand runs the same script later, so that the two are never mirror images.
double script_time(Side side, double seconds) {
    return std::fmod(seconds + (side == Side::left ? cycle_s - 0.7 : 0), cycle_s);
}

Time time_of(std::int64_t index) {
    return Time{index * 1'000'000'000 / Simulator::rate_hz};
}

/// Held up in front of a standing user, swaying a little.
Pose wrist_at(Side side, double seconds) {
    const auto sway = [&](double turns_per_cycle) {
        return static_cast<float>(
            std::sin(2 * std::numbers::pi * turns_per_cycle * script_time(side, seconds) / cycle_s));
    };
    const glm::vec3 euler_degrees{46 + 5 * sway(2), -4 + 5 * sway(1), 0};
    const glm::quat roll = glm::angleAxis(glm::radians(-30 + 8 * sway(3)), glm::vec3{0, 0, 1});
    const Pose right{{0.115F + 0.008F * sway(1), 1.33F + 0.008F * sway(2), -0.32F + 0.008F * sway(3)},
                     glm::quat{glm::radians(euler_degrees)} * roll};
    return side == Side::right ? right : mirrored(right);
}

Frame make_frame(Time time, const PerSide<Hand>& hands) {
    const Pose head{{0, 1.6F, 0}, glm::angleAxis(glm::radians(-25.0F), glm::vec3{1, 0, 0})};
    return {time, true, Origin::simulator, Space::stage, {head, fully_tracked}, hands};
}

} // namespace

Frame still_hands(const HandShape& shape) {
    PerSide<Hand> hands;
    for (const Side side : both_sides) {
        const PerJoint<Pose> poses = pose_hand(shape, side);
        hands[side].active = true;
        for (const Joint joint : all_joints) {
            hands[side].joints[joint] = {{wrist_at(side, 0) * poses[joint], fully_tracked}, anatomical_radius(joint)};
        }
    }
    return make_frame({}, hands);
}

Simulator::Simulator(SimulatorOptions options) : options_{options} {
    const HandShape open = shapes::open();
    const HandShape relaxed = shapes::relaxed();
    const HandShape pinch = shapes::pinch(0.015F);
    const HandShape fist = shapes::fist();
    // The thumb stays out while the index finger passes, or their tips would meet in a pinch.
    HandShape point = shapes::point();
    HandShape curled = fist;
    point[Digit::thumb] = curled[Digit::thumb] = relaxed[Digit::thumb];
    script_ = {{0, open},    {0.6, open},   {1.2, pinch}, {1.5, pinch},  {1.9, relaxed},  {2.2, relaxed}, {2.6, pinch},
               {3.9, pinch}, {4.4, open},   {4.8, open},  {5.5, point},  {6.5, point},    {7, curled},    {7.4, fist},
               {8.5, fist},  {8.9, curled}, {9.5, open},  {10, relaxed}, {11.2, relaxed}, {cycle_s, open}};
}

PerJoint<Pose> Simulator::poses_at(Side side, double seconds) const {
    const double at = script_time(side, seconds);
    const auto next = std::ranges::upper_bound(script_, at, {}, &Key::seconds);
    const Key& last = *std::prev(next);
    const auto amount = static_cast<float>(glm::smoothstep(last.seconds, next->seconds, at));
    PerJoint<Pose> poses = pose_hand(blend(last.shape, next->shape, amount), side);
    const Pose wrist = wrist_at(side, seconds);
    for (Pose& pose : poses) {
        pose = wrist * pose;
    }
    return poses;
}

Hand Simulator::hand_at(Side side, std::int64_t index) const {
    const double seconds = to_seconds(time_of(index));
    const double at = script_time(side, seconds);
    if (options_.faults && hand_lost.holds(at)) {
        return {};
    }
    constexpr float lookahead_s = 0.005F;
    const PerJoint<Pose> poses = poses_at(side, seconds);
    const PerJoint<Pose> later = poses_at(side, seconds + lookahead_s);
    std::seed_seq seed{options_.seed, static_cast<std::uint32_t>(index), std::uint32_t{std::to_underlying(side)}};
    std::minstd_rand random{seed};
    std::normal_distribution<float> normal;
    const auto noise = [&] { return options_.noise * glm::vec3{normal(random), normal(random), normal(random)}; };

    Hand hand{.active = true};
    for (const Joint joint : all_joints) {
        const bool hidden =
            options_.faults && fingers_hidden.holds(at) && digit_of(joint) >= Digit::ring && !is_metacarpal(joint);
        // A joint wobbles as if its noise acted at the end of a 5 cm bone.
        const glm::quat wobble = glm::normalize(glm::quat{1, noise() / (2 * 0.05F)});
        const glm::quat turn = later[joint].orientation * glm::conjugate(poses[joint].orientation);
        JointSample& sample = hand.joints[joint];
        sample.pose = {poses[joint].position + noise(), poses[joint].orientation * wobble};
        sample.flags = hidden ? estimated : fully_tracked;
        sample.reported_radius = anatomical_radius(joint);
        sample.velocity_flags = both_velocities;
        sample.linear_velocity = (later[joint].position - poses[joint].position) / lookahead_s;
        sample.angular_velocity = glm::vec3{turn.x, turn.y, turn.z} * std::copysign(2 / lookahead_s, turn.w);
    }
    return hand;
}

Frame Simulator::frame(std::int64_t index) const {
    return make_frame(time_of(index), {{hand_at(Side::left, index), hand_at(Side::right, index)}});
}

void Simulator::advance(Time elapsed, const FrameSink& sink) {
    for (clock_ += elapsed; time_of(next_index_) <= clock_; ++next_index_) {
        sink(frame(next_index_));
    }
}

} // namespace handscope
