#pragma once

#include "core/pinch/pinch_log.hpp"
#include "core/pinch/samples.hpp"

namespace handscope {

/// A view of samples under one metric a hand. They must have those metrics, and outlive the view.
class PinchTrace {
public:
    PinchTrace(const PinchSamples& samples, Metric metric) : samples_{&samples}, metrics_{{metric, metric}} {}
    PinchTrace(const PinchSamples& samples, const PerSide<PinchSettings>& settings)
        : samples_{&samples}, metrics_{{settings[Side::left].metric, settings[Side::right].metric}} {}

    const PinchSamples& samples() const { return *samples_; }
    PinchMeasure measure(Side side) const { return {metrics_[side], samples_->finger(side)}; }
    std::span<const Time> times() const { return samples_->times(); }
    std::size_t size() const { return times().size(); }
    bool empty() const { return times().empty(); }
    const DistanceColumn& distances(Side side) const { return samples_->hand(side).distances[metrics_[side]]; }
    PinchDistance distance(Side side, std::size_t index) const { return distances(side).at(index); }

    /// How many frames lie before `time`, and how many at or before it.
    std::size_t count_before(Time time) const;
    std::size_t count_until(Time time) const;

private:
    const PinchSamples* samples_;
    PerSide<Metric> metrics_;
};

// These take the trace's distances as they are, whatever metric and finger the settings name.

/// What a PinchLog would list for the same frames.
std::vector<Pinch> find_pinches(const PinchTrace& trace, const PerSide<PinchSettings>& settings);

/// Feeds a log the frames from index `first` on, which keeps it level with growing samples.
void extend_log(PinchLog& log, const PinchTrace& trace, std::size_t first);

} // namespace handscope
