#pragma once

#include "core/hand/joint.hpp"
#include "core/hand/pose.hpp"

#include <chrono>

namespace handscope {

using Time = std::chrono::nanoseconds;

struct TimeSpan {
    Time start{};
    Time end{};

    bool operator==(const TimeSpan&) const = default;
};

constexpr double to_seconds(Time time) {
    return static_cast<double>(time.count()) / 1e9;
}

/// `seconds` must be finite and at most longest_time_s either way.
inline Time from_seconds(double seconds) {
    return Time{std::llround(seconds * 1e9)};
}
inline constexpr double longest_time_s = 4.5e9;

/// OpenXR's location flags. VALID without TRACKED is an estimate.
enum class Flag : std::uint8_t {
    orientation_valid = 1,
    position_valid = 2,
    orientation_tracked = 4,
    position_tracked = 8,
};

enum class VelocityFlag : std::uint8_t { linear_valid = 1, angular_valid = 2 };

template <class Bit>
struct BitSet {
    std::uint8_t bits = 0;

    constexpr bool has(Bit bit) const { return (bits & std::to_underlying(bit)) != 0; }
    constexpr void clear(Bit bit) { bits &= static_cast<std::uint8_t>(~std::to_underlying(bit)); }
    bool operator==(const BitSet&) const = default;
};
using Flags = BitSet<Flag>;
using VelocityFlags = BitSet<VelocityFlag>;

inline constexpr Flags fully_tracked{15};
inline constexpr Flags estimated{3};
inline constexpr VelocityFlags both_velocities{3};

/// A pose as it was reported. `pose` is garbage where a VALID bit is clear, so compute with
/// position() and orientation(), which are empty for that and for numbers that are no pose.
struct Location {
    Pose pose;
    Flags flags;

    bool has_position() const {
        return flags.has(Flag::position_valid) && std::isfinite(glm::dot(pose.position, pose.position));
    }
    bool has_orientation() const {
        return flags.has(Flag::orientation_valid) && std::isnormal(glm::dot(pose.orientation, pose.orientation));
    }

    std::optional<glm::vec3> position() const { return has_position() ? std::optional{pose.position} : std::nullopt; }

    /// Of unit length.
    std::optional<glm::quat> orientation() const {
        if (!has_orientation()) {
            return std::nullopt;
        }
        return pose.orientation * (1 / std::sqrt(glm::dot(pose.orientation, pose.orientation)));
    }

    std::optional<Pose> valid_pose() const {
        const auto at = position();
        const auto turn = orientation();
        return at && turn ? std::optional<Pose>{{*at, *turn}} : std::nullopt;
    }

    bool operator==(const Location&) const = default;
};

struct JointSample : Location {
    /// Empty where the source has no radii.
    std::optional<float> reported_radius;
    VelocityFlags velocity_flags;
    glm::vec3 linear_velocity{0};
    glm::vec3 angular_velocity{0};

    std::optional<float> radius() const {
        const bool usable =
            flags.has(Flag::position_valid) && reported_radius > 0.0F && std::isfinite(*reported_radius);
        return usable ? reported_radius : std::nullopt;
    }

    bool operator==(const JointSample&) const = default;
};

enum class DataSource : std::uint8_t { unknown, optical, controller };
inline constexpr EnumNames<DataSource> data_source_names{{"unknown", "optical", "controller"}};

struct Hand {
    bool active = false;
    DataSource data_source = DataSource::unknown;
    /// The runtime's own pinch, 0 to 1, from XR_EXT_hand_interaction and XR_FB_hand_tracking_aim.
    std::optional<float> interaction_pinch;
    std::optional<float> aim_pinch;
    PerJoint<JointSample> joints;

    bool operator==(const Hand&) const = default;
};

/// Where a frame was made. It travels with the frame so that simulated or replayed data never passes for real.
enum class Origin : std::uint8_t { unknown, openxr, simulator, replay };
inline constexpr EnumNames<Origin> origin_names{{"unknown", "openxr", "simulator", "replay"}};

enum class Space : std::uint8_t { unknown, stage, local, view, other };
inline constexpr EnumNames<Space> space_names{{"unknown", "stage", "local", "view", "other"}};

/// One moment exactly as the source gave it, faults included.
struct Frame {
    Time time{};
    bool focused = false;
    Origin origin = Origin::unknown;
    Space space = Space::unknown;
    Location head;
    PerSide<Hand> hands;

    bool operator==(const Frame&) const = default;
};

} // namespace handscope
