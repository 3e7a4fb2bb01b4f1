#pragma once

#include "core/health/fault.hpp"

namespace handscope {

/// Joins one hand's faults, frame by frame, into one finding for each cause.
class FaultLog {
public:
    /// Call before a frame's faults. Only time in which the hand can be `judged` counts as free of a fault.
    void begin_frame(Time time, bool judged);
    void raise(const Fault& fault);
    /// Takes back what that symptom has raised so far, up to that many times its limit.
    void withdraw(Symptom symptom, float excess);
    void add_findings(std::optional<Side> side, std::vector<HandFinding>& findings) const;

private:
    /// Joints that were at fault in each of so many frames in a row.
    struct Run {
        JointSet joints;
        int frames = 0;
    };

    struct Episode {
        TimeSpan span;
        JointSet joints;
        Fault worst;
        Time judged_at_end{};
        std::int64_t last_frame = 0;
        JointSet in_last_frame;
        Run run;
        Run run_before;
        int longest_run = 0;
        int frames = 0;
    };

    bool is_noise(FaultCode code, const Episode& episode) const;
    static HandFinding join(FaultCode code, std::optional<Side> side, std::span<const Episode* const> episodes);

    Time now_{};
    Time judged_{};
    std::int64_t frame_ = 0;
    PerFault<std::vector<Episode>> episodes_;
};

} // namespace handscope
