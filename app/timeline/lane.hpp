#pragma once

#include "app/ui/context.hpp"
#include "app/ui/time_axis.hpp"

namespace handscope::ui {

/// Where a lane lies in this frame.
struct LaneArea {
    TimeAxis axis;
    /// The left edge of the titles.
    float gutter = 0;
    Band band;
};

/// One row of the timeline. It is listed in lane_table.cpp.
class Lane {
public:
    Lane() = default;
    Lane(const Lane&) = delete;
    Lane& operator=(const Lane&) = delete;
    virtual ~Lane() = default;

    /// Takes what it needs from the top of the room that is left.
    virtual Band place(Band room) = 0;
    /// Its name in the widget map.
    virtual std::string_view name() const = 0;
    /// In the gutter, with its colour.
    virtual std::pair<std::string_view, glm::vec3> title() const { return {"", dim_text}; }
    /// `is_hovered` says whether the pointer is the lanes' to take. Returns whether the lane keeps it for itself.
    virtual bool draw(Context& context, const LaneArea& area, bool is_hovered) = 0;
    /// What it adds to the row of buttons above the lanes.
    virtual void draw_controls(Context& /*context*/) {}

    /// The tooltip for that point, or nothing.
    virtual std::string explain(const Context& /*context*/, const LaneArea& /*area*/, glm::vec2 /*pointer*/) const {
        return {};
    }
    /// Returns whether the press is the lane's own. Otherwise it scrubs.
    virtual bool press(Context& /*context*/, const LaneArea& /*area*/, glm::vec2 /*pointer*/) { return false; }
    /// In each frame after a press of its own, up to the one in which the button is released.
    virtual void drag(Context& /*context*/, const LaneArea& /*area*/, TimeSpan /*span*/, bool /*has_ended*/) {}
};

using Lanes = std::vector<std::unique_ptr<Lane>>;
/// From top to bottom.
Lanes make_lanes();

/// On whole pixels. `height` is in font heights.
inline Band band_from(float top, float height) {
    return {std::round(top), std::round(top + em(height))};
}

/// Keeps drawing inside a lane's band for as long as it lives.
class LaneClip {
public:
    explicit LaneClip(const LaneArea& area) {
        ImGui::GetWindowDrawList()->PushClipRect({area.axis.left, area.band.top}, {area.axis.right, area.band.bottom},
                                                 true);
    }
    LaneClip(const LaneClip&) = delete;
    LaneClip& operator=(const LaneClip&) = delete;
    ~LaneClip() { ImGui::GetWindowDrawList()->PopClipRect(); }
};

} // namespace handscope::ui
