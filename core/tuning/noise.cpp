#include "core/tuning/noise.hpp"

#include <algorithm>

namespace handscope {

namespace {

double median_in_place(std::vector<double>& values) {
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

double ClosedNoise::spread() && {
    if (distances_.empty()) {
        return 0;
    }
    std::vector<double> values = std::move(distances_);
    const double typical = median_in_place(values);
    for (double& value : values) {
        value = std::abs(value - typical);
    }
    constexpr double deviations_per_median_deviation = 1.4826;
    return deviations_per_median_deviation * median_in_place(values);
}

} // namespace handscope
