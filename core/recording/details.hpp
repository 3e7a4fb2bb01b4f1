#pragma once

#include "core/hand/completion.hpp"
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
// clang-format off
enum class Derived : std::uint8_t {
    palm, flags, active, focused,
    joints, orientations, joint_order, rotation_order, space, unit, axes, hand, time, repeats,
};
inline constexpr EnumNames<Derived> derived_names{{
    "palm", "flags", "active", "focused",
    "joints", "orientations", "joint_order", "rotation_order", "space", "unit", "axes", "hand", "time", "repeats",
}};
// clang-format on
inline constexpr auto all_derived = enumerators<Derived>();

/// All that a recording holds besides its frames. Times are on the frames' clock.
struct Details {
    Facts facts;
    EnumArray<Derived, bool> derived;
    std::vector<Marker> markers;
    /// Empty for an unlabelled recording. Labels with no pinches say that none was meant.
    std::optional<Labels> labels;
    /// What the source's clock read when the frames' clock read zero.
    Time clock_offset{};
    /// How each derived thing was worked out in this file, where it has no fixed rule.
    EnumArray<Derived, std::string> derived_notes;
    /// These are derived, or else invalid throughout. The checks skip them.
    Unrecorded unrecorded;

    bool operator==(const Details&) const = default;
};

inline std::optional<std::string> find_fact(const Details& details, Fact fact) {
    const auto found = details.facts.find(key_of(fact));
    return found != details.facts.end() ? std::optional{found->second} : std::nullopt;
}

inline void note_derived(Details& details, Derived part, std::string how) {
    details.derived[part] = true;
    details.derived_notes[part] = std::move(how);
}

/// One clause for each thing that was derived, such as "the session counts as focused".
std::vector<std::string> derived_statements(const Details& details);

/// Whether anything was derived that has no fixed rule.
bool has_inferences(const Details& details);

/// The details of the part from `first` to `last`, on a clock that starts at `first`.
Details excerpt(Details details, Time first, Time last);

std::string details_to_json(const Details& details);
/// Throws an Error that names the cause.
Details details_from_json(std::string_view text);

} // namespace handscope
