#pragma once

#include "app/timeline/lane.hpp"
#include "app/ui/curve.hpp"

namespace handscope::ui {

/// A strip for each joint of the chosen hand.
void draw_joint_flags(const Context& context, const LaneArea& area);
/// Whose strip lies at that height.
Joint joint_at(Band plot, float y);

/// The plotted quantity of the chosen joint, with a curve for each component.
void draw_joint_values(const Context& context, const LaneArea& area, std::array<Curve, 4>& curves);

} // namespace handscope::ui
