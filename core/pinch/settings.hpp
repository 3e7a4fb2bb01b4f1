#pragma once

#include "core/base/enum_array.hpp"

#include <cstdint>

namespace handscope {

enum class Metric : std::uint8_t {
    /// Between the centres of the thumb and index tips, in millimetres.
    center,
    /// The same, less both radii.
    surface,
    /// The centre distance over the index finger's length from proximal joint to tip.
    normalized,
};
inline constexpr EnumNames<Metric, 3> metric_names{{"center", "surface", "normalized"}};

/// In the metric's unit: millimetres, or a ratio.
struct Thresholds {
    double enter = 25;
    double release = 40;

    bool operator==(const Thresholds&) const = default;
};

/// About the same gesture under each metric, for an average hand.
inline constexpr EnumArray<Metric, Thresholds, 3> default_thresholds{{{{25, 40}, {10, 25}, {0.3, 0.48}}}};

struct PinchSettings {
    Metric metric = Metric::center;
    Thresholds thresholds;
    /// After focus or data returns, wait for the fingers to open before the next pinch.
    bool rearm = false;

    bool operator==(const PinchSettings&) const = default;
};

struct PinchPreset {
    std::string_view name;
    Metric metric;
    Thresholds thresholds;
};

inline constexpr std::array<PinchPreset, 5> pinch_presets{{
    {"default", Metric::center, {25, 40}},
    {"threejs", Metric::center, {15, 25}},
    {"ultraleap", Metric::center, {18, 24}},
    {"monado", Metric::center, {20, 40}},
    {"stereokit", Metric::surface, {10, 15}},
}};

} // namespace handscope
