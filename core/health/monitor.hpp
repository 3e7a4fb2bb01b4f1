#pragma once

#include "core/health/jitter.hpp"
#include "core/health/motion.hpp"
#include "core/health/shape.hpp"

namespace handscope {

struct HealthReport {
    /// The gravest first, and then by time.
    std::vector<HandFinding> findings;
    Statistics statistics;
};

/// Runs every check on hand data over a stream of frames, live or recorded. A healthy frame allocates nothing.
class HealthMonitor {
public:
    /// Time must not go back.
    void add(const Frame& frame);
    HealthReport report() const;

private:
    struct Watch {
        ShapeCheck shape;
        MotionCheck motion;
        JitterMeter jitter;
        Reading reading;
        FaultLog log;
        /// Why the hand went missing last.
        std::optional<Fault> loss;
        bool was_active = false;
        bool was_ever_active = false;
    };

    void check_pace(const Frame& frame, Time step);
    void check_hand(const Frame& frame, Side side, std::int64_t weight);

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
