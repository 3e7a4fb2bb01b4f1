#include "core/pinch/trace.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace handscope {

namespace {

using Columns = PinchTrace::Columns;

void for_each_column(const auto& action) {
    action(&Columns::distances);
    action(&Columns::gates);
    action(&Columns::interaction_pinch);
    action(&Columns::aim_pinch);
}

} // namespace

void PinchTrace::add(const Frame& frame) {
    constexpr float none = std::numeric_limits<float>::quiet_NaN();
    times_.push_back(frame.time);
    is_simulated_ = is_simulated_ || frame.origin == Origin::simulator;
    for (const Side side : both_sides) {
        const Hand& hand = frame.hands[side];
        const PinchDistance distance =
            measure_pinch(hand, frame.focused, measures_[side].metric, measures_[side].finger);
        Columns& columns = hands_[side];
        columns.distances.push_back(distance.value_or(none));
        columns.gates.push_back(distance.error_or(Gate{}));
        columns.interaction_pinch.push_back(hand.interaction_pinch.value_or(none));
        columns.aim_pinch.push_back(hand.aim_pinch.value_or(none));
    }
}

void PinchTrace::append(const PinchTrace& later) {
    if (later.measures_ != measures_) {
        throw std::invalid_argument{"pinch traces of different measures cannot be joined"};
    }
    const auto extend = [](auto& column, const auto& more) { column.insert(column.end(), more.begin(), more.end()); };
    extend(times_, later.times_);
    is_simulated_ = is_simulated_ || later.is_simulated_;
    for (const Side side : both_sides) {
        for_each_column([&](auto column) { extend(hands_[side].*column, later.hands_[side].*column); });
    }
}

void PinchTrace::drop_before(Time time) {
    const auto count = static_cast<std::ptrdiff_t>(count_before(time));
    const auto drop = [count](auto& column) { column.erase(column.begin(), column.begin() + count); };
    drop(times_);
    for (Columns& columns : hands_) {
        for_each_column([&](auto column) { drop(columns.*column); });
    }
}

std::size_t PinchTrace::count_before(Time time) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(times_, time) - times_.begin());
}

std::size_t PinchTrace::count_until(Time time) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(times_, time) - times_.begin());
}

void extend_log(PinchLog& log, const PinchTrace& trace, std::size_t first) {
    for (std::size_t index = first; index < trace.size(); ++index) {
        log.add(Side::left, trace.times()[index], trace.distance(Side::left, index));
        log.add(Side::right, trace.times()[index], trace.distance(Side::right, index));
    }
}

std::vector<Pinch> find_pinches(const PinchTrace& trace, const PerSide<PinchSettings>& settings) {
    PinchLog log{settings};
    extend_log(log, trace, 0);
    return log.pinches();
}

PinchDetector detector_after(const PinchTrace& trace, Side side, const PinchSettings& settings, std::size_t count) {
    PinchDetector detector{side, settings};
    for (std::size_t index = 0; index < std::min(count, trace.size()); ++index) {
        detector.update(trace.times()[index], trace.distance(side, index));
    }
    return detector;
}

} // namespace handscope
