#pragma once

#include "core/pinch/trace.hpp"
#include "core/recording/recording.hpp"

namespace handscope {

/// One recording as the tuner needs it. It has every metric, because presets differ in theirs.
struct Take {
    std::string name;
    EnumArray<Metric, PinchTrace, 3> traces;
    /// No labels is not the same as labels that list no pinch.
    std::optional<Labels> labels;

    Take(std::string title, const PerSide<Digit>& fingers);
    void add(const Frame& frame);
};

/// With the labels that the recording holds.
Take read_take(std::string name, FrameReader& reader, const PerSide<Digit>& fingers, const Progress& progress);

/// Why the trace's metric can be measured in no frame although a hand is tracked, if that is so.
std::optional<std::string> why_unmeasurable(const PinchTrace& trace, std::span<const Side> sides = both_sides);

} // namespace handscope
