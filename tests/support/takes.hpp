#pragma once

#include "core/tuning/tuner.hpp"

namespace handscope::test {

/// Empty, for every metric of the index fingers.
inline std::shared_ptr<PinchSamples> new_samples() {
    return std::make_shared<PinchSamples>(measures_of(for_both_hands({.metric = Metric::normalized})));
}

inline Tuning tune(const Take& take, const TuneRequest& request = {}) {
    return handscope::tune({&take, 1}, request);
}

} // namespace handscope::test
