#pragma once

#include "core/health/freshness.hpp"
#include "core/health/head_coupling.hpp"
#include "core/health/jitter.hpp"
#include "core/health/motion.hpp"
#include "core/health/shape.hpp"
#include "core/health/swaps.hpp"
#include "core/health/velocities.hpp"

namespace handscope {

struct HealthReport {
    /// The gravest first, and then by time.
    std::vector<HandFinding> findings;
    Statistics statistics;
};

/// Runs every check on hand data over a stream of frames, live or recorded. A healthy frame allocates nothing.
class HealthMonitor {
public:
    HealthMonitor() = default;
    /// For a recording, as its details have them.
    explicit HealthMonitor(const Unrecorded& unrecorded) : unrecorded_{unrecorded} {}

    /// Time must not go back.
    void add(const Frame& frame);
    HealthReport report() const;

private:
    struct Watch {
        ShapeCheck shape;
        SwapCheck swaps;
        FreshnessCheck freshness;
        MotionCheck motion;
        VelocityCheck velocities;
        HeadCouplingCheck head_coupling;
        JitterMeter jitter;
        Reading reading;
        FaultLog log;
        /// The joints that have stood still in the latest frame, while the hand moved.
        JointSet stale;
        /// Why the hand went missing last.
        std::optional<Fault> loss;
        bool was_active = false;
        bool was_ever_active = false;
    };

    void check_pace(const Frame& frame, Time step);
    void check_hand(const Frame& frame, Side side, std::int64_t weight);

    Unrecorded unrecorded_;
    PerSide<Watch> hands_{{{{ShapeCheck{Side::left}}, {ShapeCheck{Side::right}}}}};
    /// For what concerns both hands.
    FaultLog shared_log_;
    Time first_{};
    Time last_{};
    /// The usual time between frames, in seconds.
    double period_ = 0;
    Statistics statistics_;
};

} // namespace handscope
