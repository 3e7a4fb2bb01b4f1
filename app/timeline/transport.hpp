#pragma once

#include "app/timeline/time_view.hpp"
#include "app/ui/context.hpp"

namespace handscope::ui {

/// The row of buttons above the lanes.
void draw_transport(Context& context, TimeView& view);

} // namespace handscope::ui
