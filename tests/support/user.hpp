#pragma once

#include "core/tuning/calibration.hpp"

#include <random>

namespace handscope {

/// How one person's pinch looks through one tracker. Distances are millimetres between the tips' centres.
struct UserTraits {
    double closed = 12;
    double hover = 32;
    double fist = 40;
    double open = 80;
    /// The standard deviation of the distance. It is half as much again while the hand moves.
    double noise = 1;
    double dropouts_per_minute = 0;
    double reaction_s = 0.35;
};

/// Closed at 2 to 32 mm, hovering 8 to 30 mm above that, with 0.3 to 3 mm of noise and up to 4 dropouts a minute.
UserTraits random_user(std::uint32_t seed);

/// Gestures in a random order and of random lengths, as in ordinary use.
std::vector<Prompt> improvise(Time length, std::uint32_t seed);

/// A simulated user who follows prompts with both hands, late and imprecisely, at 90 Hz.
class SimulatedUser {
public:
    SimulatedUser(const UserTraits& traits, std::span<const Prompt> prompts, std::uint32_t seed);

    /// False after the last prompt has ended.
    bool next(Frame& frame);
    /// When the fingers really touched.
    const Labels& truth() const { return truth_; }

private:
    struct Key {
        double seconds = 0;
        double gap = 0;
        /// From this key to the next.
        bool is_moving = false;
    };
    struct Shape {
        double gap = 0;
        PerJoint<Pose> poses;
    };
    struct Actor {
        std::vector<Key> keys;
        /// By rising gap.
        std::vector<Shape> shapes;
        Pose wrist;
        double drift = 0;
        double lost_until = 0;
    };

    void plan(Side side, std::span<const Prompt> prompts);
    Hand act(Actor& actor, double seconds);

    UserTraits traits_;
    std::mt19937 random_;
    Frame still_;
    PerSide<Actor> actors_;
    Labels truth_{.source = "simulated"};
    Time end_;
    std::int64_t index_ = 0;
};

} // namespace handscope
