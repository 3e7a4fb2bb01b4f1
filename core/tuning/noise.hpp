#pragma once

#include "core/tuning/score.hpp"

namespace handscope {

/// How much the distance varies while the fingers are closed: within a pinch, and from one pinch to the next.
class ClosedNoise {
public:
    void add(const PinchTrace& trace, std::span<const Label> labels);
    /// Like a standard deviation, in the metric's unit, but unmoved by the closing and opening at a label's ends.
    double spread() &&;

private:
    std::vector<double> distances_;
};

} // namespace handscope
