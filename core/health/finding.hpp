#pragma once

#include "core/base/severity.hpp"
#include "core/hand/joint_set.hpp"
#include "core/recording/reader.hpp"

namespace handscope {

// clang-format off
enum class FaultCode : std::uint8_t {
    non_finite, bad_orientation, invalid_joints, wrong_hand, hand_scale, damaged_chunk,
    frozen, jump, bad_radius, uniform_radii, bone_axis, bone_roll, bone_length, palm_placement, active_unfocused, cut_off,
    low_update_rate, head_coupled, wrong_velocity, swapped_joints,
    tracking_loss, estimate, frame_gap, jitter, no_hands,
};
inline constexpr EnumNames<FaultCode> fault_code_names{{
    "non-finite", "bad-orientation", "invalid-joints", "wrong-hand", "hand-scale", "damaged-chunk",
    "frozen", "jump", "bad-radius", "uniform-radii", "bone-axis", "bone-roll", "bone-length", "palm-placement", "active-unfocused", "cut-off",
    "low-update-rate", "head-coupled", "wrong-velocity", "swapped-joints",
    "tracking-loss", "estimated", "frame-gap", "jitter", "no-hands",
}};
// clang-format on
inline constexpr auto all_fault_codes = enumerators<FaultCode>();

template <class Value>
using PerFault = EnumArray<FaultCode, Value>;

constexpr Severity severity_of(FaultCode code) {
    switch (code) {
    case FaultCode::non_finite:
    case FaultCode::bad_orientation:
    case FaultCode::invalid_joints:
    case FaultCode::wrong_hand:
    case FaultCode::hand_scale:
    case FaultCode::damaged_chunk: return Severity::error;
    case FaultCode::frozen:
    case FaultCode::jump:
    case FaultCode::bad_radius:
    case FaultCode::uniform_radii:
    case FaultCode::bone_axis:
    case FaultCode::bone_roll:
    case FaultCode::bone_length:
    case FaultCode::palm_placement:
    case FaultCode::active_unfocused:
    case FaultCode::low_update_rate:
    case FaultCode::head_coupled:
    case FaultCode::wrong_velocity:
    case FaultCode::swapped_joints:
    case FaultCode::cut_off: return Severity::warning;
    case FaultCode::tracking_loss:
    case FaultCode::estimate:
    case FaultCode::frame_gap:
    case FaultCode::jitter:
    case FaultCode::no_hands: return Severity::info;
    }
    std::unreachable();
}

/// One cause, however many frames and joints it touches.
struct HandFinding {
    FaultCode code = FaultCode::non_finite;
    /// Empty where it concerns both hands.
    std::optional<Side> side;
    JointSet joints;
    /// In order, each from the first frame with the fault to the last.
    std::vector<TimeSpan> spans;
    std::string message;
    std::string remedy;
    /// The worst value that raised it. For `hand-scale` that is the size against an average hand.
    float value = 0;

    Severity severity() const { return severity_of(code); }
    Time start() const { return spans.front().start; }
    Time end() const { return spans.back().end; }
};

inline std::string_view hand_name(std::optional<Side> side) {
    return side ? side_names[*side] : "both";
}

/// Adds a finding for each damaged or missing part of a file whose frames last until `end`, and puts the gravest first.
void add_damage(std::vector<HandFinding>& findings, const std::vector<Damage>& damage, const Details& details,
                Time end);

/// The unit in which a CSV file's `hand-scale` finding would go away, if there is one.
std::optional<Unit> unit_that_fits(const HandFinding& finding, const ImportOptions& read_with);

} // namespace handscope
