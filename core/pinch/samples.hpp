#pragma once

#include "core/pinch/detector.hpp"

#include <limits>
#include <vector>

namespace handscope {

/// One hand's distances under one metric, without loss in four bytes a frame.
class DistanceColumn {
public:
    explicit DistanceColumn(Metric metric = Metric::center) : steps_{distance_steps[metric]} {}

    void push_back(const PinchDistance& distance) {
        codes_.push_back(distance ? static_cast<std::int32_t>(*distance * steps_ + std::copysign(0.5, *distance))
                                  : first_gate + std::to_underlying(distance.error()));
    }
    void append(const DistanceColumn& later) { codes_.append_range(later.codes_); }
    void drop_first(std::size_t count);

    bool empty() const { return codes_.empty(); }
    PinchDistance at(std::size_t index) const {
        const std::int32_t code = codes_[index];
        return code < first_gate ? PinchDistance{code / steps_} : std::unexpected{static_cast<Gate>(code - first_gate)};
    }
    /// NaN where there is none, which plots as a gap.
    double operator[](std::size_t index) const { return at(index).value_or(std::numeric_limits<double>::quiet_NaN()); }

private:
    static constexpr std::int32_t first_gate = most_distance_steps + 1;

    double steps_;
    std::vector<std::int32_t> codes_;
};

/// All that pinch detection and tuning need of a run of frames, at 24 bytes a frame. Times never decrease.
class PinchSamples {
public:
    struct HandColumns {
        /// Every preset needs center or surface. The normalized column is empty unless a measure names it.
        EnumArray<Metric, DistanceColumn> distances{
            {DistanceColumn{Metric::center}, DistanceColumn{Metric::surface}, DistanceColumn{Metric::normalized}}};
        /// The runtime's own values, with NaN where a frame has none. Empty until a frame has one.
        std::vector<float> interaction_pinch;
        std::vector<float> aim_pinch;
    };

    explicit PinchSamples(const PerSide<PinchMeasure>& measures = {});

    void add(const Frame& frame);
    /// `later` must be made for the same measures.
    void append(const PinchSamples& later);
    /// Moves what is left, so call it in batches on a long run.
    void drop_before(Time time);

    bool has(const PerSide<PinchMeasure>& measures) const;
    Digit finger(Side side) const { return fingers_[side]; }
    std::span<const Time> times() const { return times_; }
    const HandColumns& hand(Side side) const { return hands_[side]; }
    /// Whether any frame came from the simulator.
    bool is_simulated() const { return is_simulated_; }

private:
    PerSide<Digit> fingers_;
    bool has_normalized_ = false;
    std::vector<Time> times_;
    PerSide<HandColumns> hands_;
    bool is_simulated_ = false;
};

} // namespace handscope
