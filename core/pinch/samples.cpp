#include "core/pinch/samples.hpp"

#include <algorithm>

namespace handscope {

namespace {

constexpr std::array runtime_columns{&PinchSamples::HandColumns::interaction_pinch,
                                     &PinchSamples::HandColumns::aim_pinch};
constexpr float no_runtime_value = std::numeric_limits<float>::quiet_NaN();

void add_runtime_value(std::vector<float>& column, std::size_t frames_before, std::optional<float> value) {
    if (value || !column.empty()) {
        column.resize(frames_before, no_runtime_value);
        column.push_back(value.value_or(no_runtime_value));
    }
}

template <class Value>
void erase_first(std::vector<Value>& column, std::size_t count) {
    column.erase(column.begin(), column.begin() + static_cast<std::ptrdiff_t>(std::min(count, column.size())));
}

} // namespace

void DistanceColumn::drop_first(std::size_t count) {
    erase_first(codes_, count);
}

PinchSamples::PinchSamples(const PerSide<PinchMeasure>& measures)
    : fingers_{{measures[Side::left].finger, measures[Side::right].finger}},
      has_normalized_{std::ranges::contains(measures, Metric::normalized, &PinchMeasure::metric)} {}

void PinchSamples::add(const Frame& frame) {
    for (const Side side : both_sides) {
        const Hand& hand = frame.hands[side];
        HandColumns& columns = hands_[side];
        for (const Metric metric : enumerators<Metric>()) {
            if (metric != Metric::normalized || has_normalized_) {
                columns.distances[metric].push_back(measure_pinch(hand, frame.focused, metric, fingers_[side]));
            }
        }
        add_runtime_value(columns.interaction_pinch, times_.size(), hand.interaction_pinch);
        add_runtime_value(columns.aim_pinch, times_.size(), hand.aim_pinch);
    }
    times_.push_back(frame.time);
    is_simulated_ = is_simulated_ || frame.origin == Origin::simulator;
}

void PinchSamples::append(const PinchSamples& later) {
    for (const Side side : both_sides) {
        for (const Metric metric : enumerators<Metric>()) {
            hands_[side].distances[metric].append(later.hands_[side].distances[metric]);
        }
        for (const auto which : runtime_columns) {
            std::vector<float>& column = hands_[side].*which;
            if (const std::vector<float>& more = later.hands_[side].*which; !column.empty() || !more.empty()) {
                column.resize(times_.size(), no_runtime_value);
                column.append_range(more);
                column.resize(times_.size() + later.times_.size(), no_runtime_value);
            }
        }
    }
    times_.append_range(later.times_);
    is_simulated_ = is_simulated_ || later.is_simulated_;
}

void PinchSamples::drop_before(Time time) {
    const auto count = static_cast<std::size_t>(std::ranges::lower_bound(times_, time) - times_.begin());
    erase_first(times_, count);
    for (HandColumns& columns : hands_) {
        for (DistanceColumn& column : columns.distances) {
            column.drop_first(count);
        }
        for (const auto which : runtime_columns) {
            erase_first(columns.*which, count);
        }
    }
}

bool PinchSamples::has(const PerSide<PinchMeasure>& measures) const {
    return std::ranges::all_of(both_sides, [&](Side side) {
        return measures[side].finger == fingers_[side] &&
               (measures[side].metric != Metric::normalized || has_normalized_);
    });
}

} // namespace handscope
