#pragma once

#include "core/hand/frame.hpp"

#include <algorithm>

namespace handscope {

struct JointStatistics {
    /// With both VALID and both TRACKED bits, on an active hand.
    std::int64_t tracked_ns = 0;
    /// Squared distance from a steady drift, in square metres, added over the moments of rest.
    double rest_variance_sum = 0;
    std::int64_t rest_count = 0;
    /// Of the bone from the joint's parent, in metres.
    double length_sum = 0;
    std::int64_t length_count = 0;
    float shortest = INFINITY;
    float longest = 0;

    /// RMS, in metres. Empty if the joint was never at rest.
    std::optional<double> jitter() const {
        return rest_count > 0 ? std::optional{std::sqrt(rest_variance_sum / static_cast<double>(rest_count))}
                              : std::nullopt;
    }
    std::optional<double> mean_length() const {
        return length_count > 0 ? std::optional{length_sum / static_cast<double>(length_count)} : std::nullopt;
    }
};

struct HandStatistics {
    std::int64_t active_ns = 0;
    PerJoint<JointStatistics> joints;
};

/// Each frame stands for the time since the one before it.
struct Statistics {
    std::int64_t frames = 0;
    Time duration{};
    /// What the shares are shares of. It is never zero once there is a frame.
    std::int64_t counted_ns = 0;
    PerSide<HandStatistics> hands;

    double share(std::int64_t nanoseconds) const {
        return static_cast<double>(nanoseconds) / static_cast<double>(std::max<std::int64_t>(counted_ns, 1));
    }
    double rate_hz() const { return duration > Time{} ? static_cast<double>(frames - 1) / to_seconds(duration) : 0; }
};

} // namespace handscope
