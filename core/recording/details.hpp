#pragma once

#include "core/hand/frame.hpp"
#include "core/recording/facts.hpp"

#include <string>
#include <vector>

namespace handscope {

struct Marker {
    Time time{};
    std::string text;

    bool operator==(const Marker&) const = default;
};

/// One intended pinch.
struct Label {
    Side side = Side::right;
    Time start{};
    Time end{};

    bool operator==(const Label&) const = default;
};

struct Labels {
    /// Where they came from, such as "drawn" or "calibration".
    std::string source;
    std::vector<Label> pinches;

    bool operator==(const Labels&) const = default;
};

/// What an import works out where its file does not say.
enum class Derived : std::uint8_t { palm, flags, active, focused };
inline constexpr auto all_derived = enumerators<Derived>();
inline constexpr EnumNames<Derived> derived_names{{"palm", "flags", "active", "focused"}};
inline constexpr EnumNames<Derived> derived_rules{{
    "the palm is put in the middle of the middle metacarpal",
    "every pose that is given counts as VALID and TRACKED, unless the file marks it as lost",
    "a hand counts as active when any of its flags is set",
    "the session counts as focused",
}};

/// All that a recording holds besides its frames. Times are on the frames' clock.
struct Details {
    Facts facts;
    EnumArray<Derived, bool> derived;
    std::vector<Marker> markers;
    /// Empty for an unlabelled recording. Labels with no pinches say that none was meant.
    std::optional<Labels> labels;
    /// What the source's clock read when the frames' clock read zero.
    Time clock_offset{};

    bool operator==(const Details&) const = default;
};

inline std::optional<std::string> find_fact(const Details& details, Fact fact) {
    const auto found = details.facts.find(key_of(fact));
    return found != details.facts.end() ? std::optional{found->second} : std::nullopt;
}

/// The details of the part from `first` to `last`, on a clock that starts at `first`.
Details excerpt(Details details, Time first, Time last);

std::string details_to_json(const Details& details);
/// Throws an Error that names the cause.
Details details_from_json(std::string_view text);

} // namespace handscope
