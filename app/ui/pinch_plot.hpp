#pragma once

#include "app/ui/context.hpp"

namespace handscope::ui {

inline constexpr PerSide<glm::vec3> hand_colors{{palette::left_hand, palette::right_hand}};

/// The range that the plot and the sliders cover, and the steps in which thresholds move.
struct MetricScale {
    double least;
    double most;
    double step;
};
inline constexpr EnumArray<Metric, MetricScale, 3> metric_scales{{{{0, 120, 0.5}, {-15, 105, 0.5}, {0, 1.5, 0.01}}}};

/// Moves one threshold as near to `value` as the scale and the other threshold allow.
void move_threshold(PinchSettings& pinch, double Thresholds::* which, double value);

/// Both hands' distances over the latest seconds, with thresholds that can be dragged. It fills the
/// space that is left.
void draw_pinch_plot(Context& context, bool is_compact);

} // namespace handscope::ui
