#include "core/pinch/trace.hpp"

#include <algorithm>

namespace handscope {

std::size_t PinchTrace::count_before(Time time) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(times(), time) - times().begin());
}

std::size_t PinchTrace::count_until(Time time) const {
    return static_cast<std::size_t>(std::ranges::upper_bound(times(), time) - times().begin());
}

void extend_log(PinchLog& log, const PinchTrace& trace, std::size_t first) {
    const std::span times = trace.times();
    const DistanceColumn& left = trace.distances(Side::left);
    const DistanceColumn& right = trace.distances(Side::right);
    for (std::size_t index = first; index < times.size(); ++index) {
        log.add(Side::left, times[index], left.at(index));
        log.add(Side::right, times[index], right.at(index));
    }
}

std::vector<Pinch> find_pinches(const PinchTrace& trace, const PerSide<PinchSettings>& settings) {
    PinchLog log{settings};
    extend_log(log, trace, 0);
    return log.pinches();
}

} // namespace handscope
