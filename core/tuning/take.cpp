#include "core/tuning/take.hpp"

namespace handscope {

std::optional<std::string> why_unmeasurable(const PinchTrace& trace, std::span<const Side> sides) {
    std::optional<std::pair<Metric, Gate>> lack;
    for (const Side side : sides) {
        for (std::size_t index = 0; index < trace.size(); ++index) {
            const PinchDistance distance = trace.distance(side, index);
            if (distance) {
                return std::nullopt;
            }
            if (distance.error() == Gate::no_radii || distance.error() == Gate::no_finger_length) {
                lack = {trace.measure(side).metric, distance.error()};
            }
        }
    }
    return lack.transform([](const auto& found) {
        return fmt::format("the {} metric is unavailable in every frame: {}", metric_names[found.first],
                           gate_reason(found.second));
    });
}

} // namespace handscope
