#include "core/tuning/take.hpp"

namespace handscope {

Take::Take(std::string title, const PerSide<Digit>& fingers) : name{std::move(title)} {
    for (const Metric metric : enumerators<Metric, 3>()) {
        traces[metric] = PinchTrace{{{{{metric, fingers[Side::left]}, {metric, fingers[Side::right]}}}}};
    }
}

void Take::add(const Frame& frame) {
    for (PinchTrace& trace : traces) {
        trace.add(frame);
    }
}

Take read_take(std::string name, FrameReader& reader, const PerSide<Digit>& fingers, const Progress& progress) {
    Take take{std::move(name), fingers};
    while (const Frame* frame = reader.next()) {
        take.add(*frame);
        progress(reader.progress());
    }
    take.labels = reader.details().labels;
    return take;
}

std::optional<std::string> why_unmeasurable(const PinchTrace& trace, std::span<const Side> sides) {
    std::optional<std::pair<Metric, Gate>> lack;
    for (const Side side : sides) {
        for (std::size_t index = 0; index < trace.size(); ++index) {
            const PinchDistance distance = trace.distance(side, index);
            if (distance) {
                return std::nullopt;
            }
            if (distance.error() >= Gate::no_radii) {
                lack = {trace.measures()[side].metric, distance.error()};
            }
        }
    }
    return lack.transform([](const auto& found) {
        return fmt::format("the {} metric is unavailable in every frame: {}", metric_names[found.first],
                           gate_reason(found.second));
    });
}

} // namespace handscope
