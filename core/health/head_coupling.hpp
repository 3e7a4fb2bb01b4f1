#pragma once

#include "core/health/reading.hpp"

#include <array>

namespace handscope {

/// A headset sees a hand relative to itself. If it places that hand with a head pose that is `lag` too new or too old,
/// the hand is off by `lag` times the velocity that it would have if it were fixed to the head. This looks for that
/// term in the hand's acceleration, in which its own slower movement counts least.
class HeadCouplingCheck {
public:
    void add(const Frame& frame, const Reading& reading, FaultLog& log);
    void interrupt() { last_.reset(); }

private:
    struct Sample {
        Time time{};
        glm::vec3 hand{0};
        Pose head;
    };

    /// Of products over the last half minute, between the hand and a point there that is fixed to the head.
    struct Sums {
        /// The hand's acceleration, and that point's jerk.
        float hand_hand = 0;
        float hand_jerk = 0;
        float jerk_jerk = 0;
        /// Their velocities.
        float hand_fixed = 0;
        float fixed_fixed = 0;
        /// How many samples the head has turned in.
        float turning = 0;
    };

    /// Returns whether the head was turning.
    bool add_sample(const Sample& sample);
    void judge(FaultLog& log);

    std::optional<Sample> last_;
    /// At even steps of time, the latest last.
    std::array<Sample, 9> samples_{};
    std::size_t sample_count_ = 0;
    Sums sums_;
    std::optional<Time> turning_since_;
};

} // namespace handscope
