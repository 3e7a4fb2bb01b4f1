#include "core/tuning/noise.hpp"

#include <algorithm>

namespace handscope {

namespace {

double median(std::vector<double>& values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

} // namespace

void ClosedNoise::add(const PinchTrace& trace, std::span<const Label> labels) {
    for (const Label& label : labels) {
        const std::size_t end = trace.count_until(label.end);
        for (std::size_t index = trace.count_before(label.start); index < end; ++index) {
            if (const PinchDistance distance = trace.distance(label.side, index)) {
                distances_.push_back(*distance);
            }
        }
    }
}

double ClosedNoise::spread() const {
    if (distances_.empty()) {
        return 0;
    }
    std::vector<double> values = distances_;
    const double typical = median(values);
    for (double& value : values) {
        value = std::abs(value - typical);
    }
    constexpr double deviations_per_median_deviation = 1.4826;
    return deviations_per_median_deviation * median(values);
}

} // namespace handscope
