#pragma once

#include "core/tuning/sweep.hpp"

namespace handscope {

struct Choice {
    Thresholds thresholds;
    /// Both thresholds can move this far, either way and at once, without one more error.
    double margin = 0;
};

/// Takes the fewest errors, then the widest margin, then the least `latency_of`. Where one threshold
/// limits the margin, the other still gets up to `ample_margin` before latency has its say.
Choice choose_thresholds(const ErrorMap& map, double ample_margin,
                         const std::function<double(const Thresholds&)>& latency_of);

} // namespace handscope
