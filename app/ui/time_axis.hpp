#pragma once

#include "app/ui/theme.hpp"
#include "core/hand/frame.hpp"

#include <span>
#include <string>

namespace handscope::ui {

/// A band of the screen, from top to bottom.
struct Band {
    float top = 0;
    float bottom = 0;

    float height() const { return bottom - top; }
    bool holds(float y) const { return y >= top && y < bottom; }
};

/// Lays a stretch of time, in seconds, across the screen.
struct TimeAxis {
    float left = 0;
    float right = 1;
    double start = 0;
    double length = 1;

    /// Far outside the axis it stops, so that a float can hold it.
    float x_of(Time time) const;
    Time time_at(float x) const;
    bool operator==(const TimeAxis&) const = default;

    /// Each at least a pixel wide, in time that grows with the pixels rather than the spans.
    void fill(std::span<const TimeSpan> spans, Band band, ImU32 color, Time until = Time::max()) const;
    /// Numbers in the band, and faint lines from there down to `bottom`.
    void draw_ruler(Band band, float bottom) const;
};

/// A round step that gives about that many steps in the range.
double round_step(double range, double steps);

/// "3.250 s", "2:05.1" or "1:02:03".
std::string format_time(Time time, int decimals);

void draw_text(glm::vec2 corner, std::string_view line, const glm::vec3& color);

} // namespace handscope::ui
