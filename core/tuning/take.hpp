#pragma once

#include "core/pinch/trace.hpp"
#include "core/recording/recording.hpp"

namespace handscope {

/// One recording as the tuner needs it. Copies share the samples.
struct Take {
    std::string name;
    std::shared_ptr<const PinchSamples> samples;
    /// No labels is not the same as labels that list no pinch.
    std::optional<Labels> labels;

    PinchTrace trace(Metric metric) const { return {*samples, metric}; }
};

/// Why the trace's metric can be measured in no frame although a hand is tracked, if that is so.
std::optional<std::string> why_unmeasurable(const PinchTrace& trace, std::span<const Side> sides = both_sides);

} // namespace handscope
