#pragma once

#include "app/timeline/lane.hpp"
#include "app/timeline/timeline_menu.hpp"

namespace handscope::ui {

/// Lays the lanes out under a ruler, and gives the pointer to them or to scrubbing. It fills the current window.
class Timeline {
public:
    void draw(Context& context);

private:
    enum class Drag : std::uint8_t { none, scrub, select, pan, in_lane };

    void lay_out(glm::vec2 corner, glm::vec2 size);
    void draw_grounds() const;
    std::optional<std::size_t> lane_at(float y) const;
    TimeSpan dragged() const { return {std::min(drag_start_, drag_end_), std::max(drag_start_, drag_end_)}; }
    void start_drag(Context& context);
    void handle_drag(Context& context, bool is_hovered);
    void handle_hover(Context& context);

    Lanes lanes_ = make_lanes();
    TimeView view_;
    TimelineMenu menu_;
    LaneArea ruler_;
    /// One for each lane.
    std::vector<LaneArea> areas_;

    Drag drag_ = Drag::none;
    std::size_t dragged_lane_ = 0;
    Time drag_start_{};
    /// The time under the pointer, also while nothing is dragged.
    Time drag_end_{};
};

} // namespace handscope::ui
