#pragma once

#include "app/ui/time_axis.hpp"
#include "core/playback/strips.hpp"

namespace handscope::ui {

void draw_strip(const Strips& strips, StripId strip, const TimeAxis& axis, Band band);

/// Such as "VALID but not TRACKED".
std::string_view describe_grade(const Strips& strips, StripId strip, Time time);

} // namespace handscope::ui
