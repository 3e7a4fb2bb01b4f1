#pragma once

#include "app/ui/context.hpp"
#include "app/ui/curve.hpp"

namespace handscope::ui {

inline constexpr PerSide<glm::vec3> hand_colors{{palette::left_hand, palette::right_hand}};

/// The range that the plot and the sliders cover, and the steps in which thresholds move.
struct MetricScale {
    double least;
    double most;
    double step;
};
inline constexpr EnumArray<Metric, MetricScale> metric_scales{{{{0, 120, 0.25}, {-15, 105, 0.25}, {0, 1.5, 0.01}}}};

/// Moves one threshold as near to `value` as the scale and the other threshold allow.
void move_threshold(PinchSettings& pinch, double Thresholds::* which, double value);

/// Both hands' distances, with the chosen hand's thresholds, which can be dragged.
class PinchPlot {
public:
    /// `is_hovered` says whether the pointer is the plot's to take. Returns whether it is on a threshold.
    bool draw(Context& context, const TimeAxis& time, Band band, bool is_hovered);

private:
    void draw_runtime_values(const Tracks& tracks, const TimeAxis& time, Band band);
    bool drag_thresholds(Context& context, const TimeAxis& time, const ValueAxis& axis, bool is_hovered);

    PerSide<Curve> distances_;
    PerSide<std::array<Curve, 2>> runtime_values_;
};

/// The ten seconds up to the position, in the space that is left.
void draw_pinch_plot(Context& context);

} // namespace handscope::ui
