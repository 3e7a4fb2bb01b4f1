#include "core/logs/date_text.hpp"

#include "core/base/text.hpp"

#include <charconv>
#include <chrono>
#include <cmath>

namespace handscope::logs {

namespace {

struct DigitGroup {
    int value = 0;
    std::size_t digits = 0;
    char before = '\0';
};

std::vector<DigitGroup> groups_of(std::string_view text) {
    constexpr std::string_view digits = "0123456789";
    std::vector<DigitGroup> groups;
    for (std::size_t at = text.find_first_of(digits); at < text.size(); at = text.find_first_of(digits, at)) {
        const std::size_t end = std::min(text.find_first_not_of(digits, at), text.size());
        DigitGroup& group = groups.emplace_back(0, std::min<std::size_t>(end - at, 9), at > 0 ? text[at - 1] : '\0');
        std::from_chars(&text[at], &text[at] + group.digits, group.value);
        at = end;
    }
    return groups;
}

/// Takes a zone such as "+01:00" or "-0500" off the end, and returns its seconds.
double take_zone(std::vector<DigitGroup>& groups) {
    constexpr std::ptrdiff_t after_seconds = 6;
    if (std::ssize(groups) <= after_seconds || groups[4].before != ':') {
        return 0;
    }
    const auto zone = std::find_if(groups.begin() + after_seconds, groups.end(),
                                   [](const DigitGroup& group) { return group.before == '+' || group.before == '-'; });
    if (zone == groups.end()) {
        return 0;
    }
    const int packed = zone->digits == 4
                           ? zone->value
                           : zone->value % 100 * 100 + (zone + 1 != groups.end() ? zone[1].value % 100 : 0);
    const int minutes = packed / 100 * 60 + packed % 100;
    const double seconds = (zone->before == '-' ? -60.0 : 60.0) * minutes;
    groups.erase(zone, groups.end());
    return seconds;
}

} // namespace

std::optional<double> parse_date(std::string_view text, double origin) {
    constexpr std::size_t longest_date = 48;
    std::vector<DigitGroup> groups = groups_of(text.substr(0, longest_date));
    double seconds = -take_zone(groups) - origin;
    // A file's name can have no colon, so some loggers write none.
    const auto colon = std::ranges::find(groups, ':', &DigitGroup::before);
    const std::ptrdiff_t date_groups = colon != groups.end() ? colon - groups.begin() - 1 : 3;
    const bool starts_with_year =
        !groups.empty() && groups[0].digits == 4 && groups[0].before == '\0' && !text.contains(',');
    if ((colon == groups.end() && !(starts_with_year && groups.size() > 1 && groups[1].before != '.')) ||
        date_groups < 0 || date_groups > 3 || std::ssize(groups) < date_groups + 3 ||
        std::ssize(groups) > date_groups + 4) {
        return std::nullopt;
    }
    if (date_groups == 3 && groups[0].digits == 4) {
        using namespace std::chrono;
        const year_month_day date{year{groups[0].value}, month{static_cast<unsigned>(groups[1].value % 100)},
                                  day{static_cast<unsigned>(groups[2].value % 100)}};
        if (!date.ok()) {
            return std::nullopt;
        }
        seconds += 86'400.0 * static_cast<double>(sys_days{date}.time_since_epoch().count());
    }
    auto time = std::span<const DigitGroup>{groups}.subspan(static_cast<std::size_t>(date_groups));
    // A spreadsheet saves times as minutes and seconds, such as "28:37.2".
    const bool has_hours = time.size() == 4 || time[2].before == time[1].before;
    const std::string lower = lower_case(text);
    if (const bool is_afternoon = lower.contains("pm"); has_hours) {
        seconds += 3600.0 * (is_afternoon || lower.contains("am") ? time[0].value % 12 + (is_afternoon ? 12 : 0)
                                                                  : time[0].value);
        time = time.subspan(1);
    }
    if (time[0].value > 59 || time[1].value > 60) {
        return std::nullopt;
    }
    seconds += 60.0 * time[0].value + time[1].value;
    if (time.size() > 2) {
        // After a colon they are milliseconds, which some loggers do not pad.
        const std::size_t digits = time[2].before == ':' ? std::max<std::size_t>(time[2].digits, 3) : time[2].digits;
        seconds += time[2].value / std::pow(10.0, static_cast<double>(digits));
    }
    return seconds;
}

} // namespace handscope::logs
