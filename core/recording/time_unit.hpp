#pragma once

#include "core/recording/reader.hpp"

namespace handscope {

inline constexpr EnumNames<TimeUnit> time_unit_titles{{"seconds", "milliseconds", "microseconds", "nanoseconds"}};

struct TimeClues {
    /// What the user has stated. It overrides everything else.
    std::optional<TimeUnit> chosen;
    /// What the log says, as in a column named time_ms.
    std::optional<TimeUnit> stated;
};

/// How a log's stamps advance, in its own unit.
struct Pace {
    /// The median from one frame to the next, over that many steps.
    double step = 0;
    std::size_t steps = 0;
    double first_stamp = 0;
    /// How often a frame had the stamp of the one before it, and other poses.
    std::size_t ties = 0;
};

/// The unit in which the stamps advance as a hand tracker's do. Throws an Error that names the choice if none does,
/// or if the log states another.
TimeUnit infer_time_unit(const TimeClues& clues, const Pace& pace);

/// Empty past longest_time_s.
std::optional<Time> to_time(double stamp, TimeUnit unit);

} // namespace handscope
