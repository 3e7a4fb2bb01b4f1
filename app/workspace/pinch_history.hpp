#pragma once

#include "app/workspace/inspection.hpp"

#include <deque>

namespace handscope {

/// The latest seconds of each hand's pinch, for plotting.
class PinchHistory {
public:
    static constexpr double span_s = 10;

    /// NaN stands for no value, which plots as a gap.
    struct Sample {
        double seconds = 0;
        double distance = 0;
        double interaction_pinch = 0;
        double aim_pinch = 0;
        bool held = false;
    };

    void add(const Inspection& inspection) {
        constexpr double none = std::numeric_limits<double>::quiet_NaN();
        const double now = to_seconds(inspection.frame().time);
        for (const Side side : both_sides) {
            const Hand& hand = inspection.frame().hands[side];
            const PinchState& pinch = inspection.pinch(side);
            samples_[side].push_back({now, pinch.distance.value_or(none),
                                      hand.interaction_pinch ? *hand.interaction_pinch : none,
                                      hand.aim_pinch ? *hand.aim_pinch : none, pinch.held});
            while (samples_[side].front().seconds < now - span_s) {
                samples_[side].pop_front();
            }
        }
    }

    const std::deque<Sample>& samples(Side side) const { return samples_[side]; }

private:
    PerSide<std::deque<Sample>> samples_;
};

} // namespace handscope
