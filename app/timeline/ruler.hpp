#pragma once

#include "app/timeline/lane.hpp"

namespace handscope::ui {

// What runs across all lanes. `area` is the ruler's, and `bottom` the lowest lane's.

/// The times, the stretches without focus, and how far a recording has been read.
void draw_ruler(const Context& context, const LaneArea& area, float bottom);
/// The selection, the markers and the position.
void draw_overlays(const Context& context, const LaneArea& area, float bottom, std::optional<TimeSpan> selection);
std::string explain_ruler(const Context& context, const LaneArea& area, float x);

} // namespace handscope::ui
