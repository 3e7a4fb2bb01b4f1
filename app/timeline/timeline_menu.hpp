#pragma once

#include "app/timeline/time_view.hpp"
#include "app/ui/context.hpp"
#include "app/ui/time_axis.hpp"

namespace handscope::ui {

/// The menu of a right click on the timeline.
class TimelineMenu {
public:
    /// For that time, and for a marker near the pointer.
    void open(const Context& context, const TimeAxis& axis, Time time);
    void draw(Context& context, TimeView& view);

private:
    Time time_{};
    std::optional<std::size_t> marker_;
    std::string marker_text_;
};

/// The marker nearest to x, if one is near.
std::optional<std::size_t> marker_at(const std::vector<Marker>& markers, const TimeAxis& axis, float x);

} // namespace handscope::ui
