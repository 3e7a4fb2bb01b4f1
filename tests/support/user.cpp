#include "tests/support/user.hpp"

#include "core/sim/simulator.hpp"

#include <algorithm>

namespace handscope {

namespace {

// The standard distributions differ between libraries, and a seed should mean one user everywhere.
double uniform(std::mt19937& random, double least, double most) {
    return std::lerp(least, most, (static_cast<double>(random()) + 0.5) / 0x1p32);
}

double normal(std::mt19937& random) {
    const double radius = std::sqrt(-2 * std::log(uniform(random, 0, 1)));
    return radius * std::cos(uniform(random, 0, 2 * std::numbers::pi));
}

} // namespace

UserTraits random_user(std::uint32_t seed) {
    std::mt19937 random{seed};
    UserTraits traits{.closed = uniform(random, 2, 32)};
    traits.hover = traits.closed + uniform(random, 8, 30);
    traits.fist = traits.closed + uniform(random, 12, 35);
    traits.open = traits.hover + uniform(random, 15, 50);
    traits.noise = uniform(random, 0.3, 3);
    traits.dropouts_per_minute = uniform(random, 0, 4);
    traits.reaction_s = uniform(random, 0.2, 0.6);
    return traits;
}

std::vector<Prompt> improvise(Time length, std::uint32_t seed) {
    constexpr std::array choices{Gesture::tap,         Gesture::tap,   Gesture::tap,   Gesture::tap,  Gesture::hold,
                                 Gesture::hold_moving, Gesture::hover, Gesture::hover, Gesture::fist, Gesture::relax};
    std::mt19937 random{seed};
    std::vector<Prompt> prompts{{Gesture::open, {}, std::chrono::seconds{1}}};
    const auto then = [&](Gesture gesture, double seconds) {
        prompts.push_back({gesture, prompts.back().end, prompts.back().end + from_seconds(seconds)});
    };
    while (prompts.back().end < length) {
        const Gesture gesture = choices[random() % choices.size()];
        then(gesture, gesture == Gesture::tap ? 0.4 : uniform(random, 1, 3));
        then(Gesture::open, uniform(random, 0.6, 1.5));
    }
    then(Gesture::open, 1);
    return prompts;
}

SimulatedUser::SimulatedUser(const UserTraits& traits, std::span<const Prompt> prompts, std::uint32_t seed)
    : traits_{traits}, random_{seed}, still_{still_hands(shapes::open())}, end_{prompts.back().end} {
    constexpr int steps = 40;
    const HandShape pinched = shapes::pinch(0.004F);
    for (const Side side : both_sides) {
        Actor& actor = actors_[side];
        actor.wrist = still_.hands[side].joints[Joint::wrist].pose;
        for (int step = 0; step <= steps; ++step) {
            const auto poses = pose_hand(blend(pinched, shapes::open(), static_cast<float>(step) / steps), side);
            const double gap = glm::distance(poses[Joint::thumb_tip].position, poses[Joint::index_tip].position);
            actor.shapes.push_back({gap * 1e3, poses});
        }
        std::ranges::sort(actor.shapes, {}, &Shape::gap);
        plan(side, prompts);
    }
    std::ranges::stable_sort(truth_.pinches, {}, &Label::start);
}

void SimulatedUser::plan(Side side, std::span<const Prompt> prompts) {
    std::vector<Key>& keys = actors_[side].keys;
    keys.push_back({0, traits_.open});
    bool is_touching = false;
    const auto move = [&](double from_s, Gesture gesture) {
        const double loose = (traits_.hover + traits_.open) / 2;
        const EnumArray<Gesture, double> gaps{
            {traits_.open, traits_.closed, traits_.closed, traits_.closed, traits_.hover, traits_.fist, loose}};
        // No two attempts land in the same place, and touching fingers vary the least.
        const double gap = gaps[gesture] + normal(random_) * (is_pinch(gesture)          ? 1
                                                              : gesture == Gesture::open ? 4
                                                                                         : 1.5);
        const double start = std::max(from_s, keys.back().seconds);
        const double end = start + uniform(random_, 0.08, 0.2);
        keys.push_back({start, keys.back().gap});
        keys.push_back({end, gap, gesture == Gesture::hold_moving});
        if (is_touching) {
            truth_.pinches.back().end = from_seconds(start);
        }
        is_touching = is_pinch(gesture);
        if (is_touching) {
            truth_.pinches.push_back({side, from_seconds(end), end_});
        }
    };
    for (const Prompt& prompt : prompts) {
        move(to_seconds(prompt.start) + traits_.reaction_s * uniform(random_, 0.7, 1.3), prompt.gesture);
        if (prompt.gesture == Gesture::tap) {
            move(keys.back().seconds + uniform(random_, 0.06, 0.2), Gesture::open);
        }
    }
    keys.push_back({std::max(keys.back().seconds, to_seconds(end_)) + 1, keys.back().gap});
}

Hand SimulatedUser::act(Actor& actor, double seconds) {
    if (uniform(random_, 0, 60 * Simulator::rate_hz) < traits_.dropouts_per_minute) {
        actor.lost_until = seconds + uniform(random_, 0.03, 0.4);
    }
    if (seconds < actor.lost_until) {
        return {};
    }
    const auto next = std::ranges::upper_bound(actor.keys, seconds, {}, &Key::seconds);
    const Key& last = *std::prev(next);
    // Most of a tracker's noise wanders for a tenth of a second or so. The rest is new in every frame.
    constexpr double memory = 0.9;
    actor.drift = memory * actor.drift + std::sqrt(1 - memory * memory) * normal(random_);
    const double noise = traits_.noise * (last.is_moving ? 1.5 : 1) * (0.8 * actor.drift + 0.6 * normal(random_));
    const double gap = std::lerp(last.gap, next->gap, glm::smoothstep(last.seconds, next->seconds, seconds)) + noise;

    Pose wrist = actor.wrist;
    if (last.is_moving) {
        const double turn = 2 * std::numbers::pi * (seconds - last.seconds) / (next->seconds - last.seconds);
        wrist.position += glm::vec3{0.06 * std::sin(turn), 0.03 * std::sin(2 * turn), 0};
    }
    const Shape& shape = *std::ranges::lower_bound(actor.shapes.begin(), actor.shapes.end() - 1, gap, {}, &Shape::gap);
    Hand hand{.active = true};
    for (const Joint joint : all_joints) {
        hand.joints[joint] = {{wrist * shape.poses[joint], fully_tracked}, anatomical_radius(joint)};
    }
    const glm::vec3 tip = hand.joints[Joint::index_tip].pose.position;
    glm::vec3& thumb = hand.joints[Joint::thumb_tip].pose.position;
    thumb = tip + glm::normalize(thumb - tip) * static_cast<float>(gap / 1e3);
    return hand;
}

bool SimulatedUser::next(Frame& frame) {
    const Time time{index_ * 1'000'000'000 / Simulator::rate_hz};
    if (time > end_) {
        return false;
    }
    ++index_;
    frame = still_;
    frame.time = time;
    for (const Side side : both_sides) {
        frame.hands[side] = act(actors_[side], to_seconds(time));
    }
    return true;
}

} // namespace handscope
