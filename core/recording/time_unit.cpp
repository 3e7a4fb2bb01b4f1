#include "core/recording/time_unit.hpp"

#include "core/base/error.hpp"

namespace handscope {

namespace {

constexpr auto all_time_units = enumerators<TimeUnit>();
constexpr EnumArray<TimeUnit, double> nanoseconds_in{{1e9, 1e6, 1e3, 1}};

/// The steps that a log takes in each unit: 4 to 250 Hz. Seconds allow more, but not a frame counter's step of 1.
/// Microseconds allow less, since .NET's ticks would pass for a slow log.
constexpr EnumArray<TimeUnit, std::pair<double, double>> usual_steps{{{{0, 0.9}, {4, 250}, {4e3, 8e4}, {4e6, 2.5e8}}}};

/// In seconds, from 2010 to 2050. A log with an unusual pace still shows its unit if it counts from 1970.
constexpr std::pair recent_unix_times{1.26e9, 2.53e9};
constexpr double shortest_step_ns = 5e5;

/// With fewer steps than this, the unit that a log states is not questioned.
constexpr std::size_t enough_steps = 8;

} // namespace

TimeUnit infer_time_unit(const TimeClues& clues, const Pace& pace) {
    if (pace.ties >= enough_steps && 10 * pace.ties > 7 * pace.steps) {
        fail("frames with different poses share their time stamps, so either the clock is too coarse or two hands are "
             "taken for one; pass --rate HZ, or name the column of sides with --layout");
    }
    if (clues.chosen) {
        return *clues.chosen;
    }
    const auto fitting = std::ranges::find_if(all_time_units, [&](TimeUnit unit) {
        const auto [least, most] = usual_steps[unit];
        return to_time(pace.first_stamp, unit) && (pace.steps == 0 || (pace.step >= least && pace.step <= most));
    });
    const bool fits = fitting != all_time_units.end();
    if (clues.stated) {
        if (fits && *fitting != *clues.stated && pace.steps >= enough_steps) {
            fail("its times are said to be in {0}, but frames {1:g} apart suggest {2}; pass --time-unit {3} or "
                 "--time-unit {4}",
                 time_unit_titles[*clues.stated], pace.step, time_unit_titles[*fitting], time_unit_names[*fitting],
                 time_unit_names[*clues.stated]);
        }
        return *clues.stated;
    }
    if (fits) {
        return *fitting;
    }
    const auto of_a_date = std::ranges::find_if(all_time_units, [&](TimeUnit unit) {
        const double seconds = pace.first_stamp * nanoseconds_in[unit] / 1e9;
        return seconds >= recent_unix_times.first && seconds <= recent_unix_times.second &&
               pace.step * nanoseconds_in[unit] >= shortest_step_ns;
    });
    if (of_a_date == all_time_units.end()) {
        fail("the unit of its times cannot be told from frames that are {:g} apart; pass --time-unit s, ms, us or ns, "
             "or --rate HZ if they count frames",
             pace.step);
    }
    return *of_a_date;
}

std::optional<Time> to_time(double stamp, TimeUnit unit) {
    const double nanoseconds = stamp * nanoseconds_in[unit];
    if (!(std::abs(nanoseconds) <= longest_time_s * 1e9)) {
        return std::nullopt;
    }
    // A double holds a time since 1970 to a fraction of a microsecond, and the digits after that are only its rounding.
    if (constexpr double decades = 1e18; std::abs(nanoseconds) > decades && unit != TimeUnit::ns) {
        const double whole = std::floor(stamp);
        const double microseconds = nanoseconds_in[unit] / 1000;
        return std::chrono::microseconds{std::llround(whole * microseconds) +
                                         std::llround((stamp - whole) * microseconds)};
    }
    return Time{std::llround(nanoseconds)};
}

} // namespace handscope
