#pragma once

#include <optional>
#include <string_view>

namespace handscope::logs {

/// The seconds since 1970 of a date with its year first, and else since the midnight before a time of day. The order
/// of day and month need not be known, since a reader can count midnights. An `origin` that is near is taken off with
/// no loss of digits.
std::optional<double> parse_date(std::string_view text, double origin = 0);

} // namespace handscope::logs
