#pragma once

#include "core/pinch/pinch_log.hpp"

namespace handscope {

/// All that pinch detection needs of a run of frames, at 42 bytes a frame. Times never decrease.
class PinchTrace {
public:
    /// One value a frame in each column. NaN stands where there is none, which plots as a gap.
    struct Columns {
        std::vector<double> distances;
        /// Meaningful only where the distance is NaN.
        std::vector<Gate> gates;
        std::vector<float> interaction_pinch;
        std::vector<float> aim_pinch;
    };

    PinchTrace() = default;
    explicit PinchTrace(const PerSide<PinchMeasure>& measures) : measures_{measures} {}

    void add(const Frame& frame);
    /// `later` must have the same measures.
    void append(const PinchTrace& later);
    /// Moves what is left, so call it in batches on a long trace.
    void drop_before(Time time);

    const PerSide<PinchMeasure>& measures() const { return measures_; }
    std::size_t size() const { return times_.size(); }
    bool empty() const { return times_.empty(); }
    std::span<const Time> times() const { return times_; }
    const Columns& hand(Side side) const { return hands_[side]; }
    /// Whether any frame came from the simulator.
    bool is_simulated() const { return is_simulated_; }

    PinchDistance distance(Side side, std::size_t index) const {
        const double value = hands_[side].distances[index];
        return std::isnan(value) ? std::unexpected{hands_[side].gates[index]} : PinchDistance{value};
    }

    /// How many frames lie before `time`, and how many at or before it.
    std::size_t count_before(Time time) const;
    std::size_t count_until(Time time) const;

private:
    PerSide<PinchMeasure> measures_;
    std::vector<Time> times_;
    PerSide<Columns> hands_;
    bool is_simulated_ = false;
};

// These take the trace's distances as they are, whatever metric and finger the settings name.

/// What a PinchLog would list for the same frames.
std::vector<Pinch> find_pinches(const PinchTrace& trace, const PerSide<PinchSettings>& settings);

/// Feeds a log the frames from index `first` on, which keeps it level with a growing trace.
void extend_log(PinchLog& log, const PinchTrace& trace, std::size_t first);

/// A detector that has seen the trace's first `count` frames.
PinchDetector detector_after(const PinchTrace& trace, Side side, const PinchSettings& settings, std::size_t count);

/// A detector that has seen every frame at or before `time`.
inline PinchDetector detector_at(const PinchTrace& trace, Side side, const PinchSettings& settings, Time time) {
    return detector_after(trace, side, settings, trace.count_until(time));
}

} // namespace handscope
