#pragma once

#include "core/health/reading.hpp"
#include "core/health/statistics.hpp"

namespace handscope {

/// Measures how much each joint shakes, over windows of about a quarter of a second.
class JitterMeter {
public:
    /// Only frames with a new sample, since a repeat says nothing of noise.
    void add(Time time, const Reading& reading, HandStatistics& statistics, FaultLog& log);
    void interrupt() { filled_ = 0; }

private:
    static constexpr std::size_t window = 20;
    /// Padded, so that the loops over it need no remainder.
    using Coordinates = std::array<float, 80>;

    bool is_shaking_throughout(Joint joint) const;
    void judge(Time end, float scale, HandStatistics& statistics, FaultLog& log) const;

    std::array<Coordinates, window> samples_{};
    std::size_t filled_ = 0;
    Time start_{};
    JointSet throughout_;
};

} // namespace handscope
