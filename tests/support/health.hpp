#pragma once

#include "core/hand/anatomy.hpp"
#include "core/health/comparison.hpp"
#include "core/recording/recording.hpp"

#include <ranges>

namespace handscope::test {

inline HealthReport report_on(const Chunk& frames) {
    HealthMonitor monitor;
    for (const Frame& frame : frames) {
        monitor.add(frame);
    }
    return monitor.report();
}

inline std::string listed(const std::vector<HandFinding>& findings) {
    std::string text;
    for (const HandFinding& finding : findings) {
        text += fmt::format("\n{} {} {:.2f}-{:.2f}: {}", fault_code_names[finding.code], hand_name(finding.side),
                            to_seconds(finding.start()), to_seconds(finding.end()), finding.message);
    }
    return text;
}

/// Makes the other hand's recording of it.
inline void mirror(Chunk& frames) {
    for (Frame& frame : frames) {
        std::swap(frame.hands[Side::left], frame.hands[Side::right]);
        for (JointSample& sample : std::views::join(frame.hands | std::views::transform(&Hand::joints))) {
            sample.pose = mirrored(sample.pose);
        }
    }
}

} // namespace handscope::test
