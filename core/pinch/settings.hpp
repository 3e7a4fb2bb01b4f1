#pragma once

#include "core/hand/frame.hpp"

namespace handscope {

enum class Metric : std::uint8_t {
    /// Between the centres of the thumb and finger tips, in millimetres.
    center,
    /// The same, less both radii.
    surface,
    /// The centre distance over the index finger's length from proximal joint to tip.
    normalized,
};
inline constexpr EnumNames<Metric> metric_names{{"center", "surface", "normalized"}};

/// In the metric's unit: millimetres, or a ratio.
struct Thresholds {
    double enter = 25;
    double release = 40;

    bool operator==(const Thresholds&) const = default;
};

/// About the same gesture under each metric, for an average hand.
inline constexpr EnumArray<Metric, Thresholds> default_thresholds{{{{25, 40}, {10, 25}, {0.3, 0.48}}}};

/// Which distance a detector watches.
struct PinchMeasure {
    Metric metric = Metric::center;
    Digit finger = Digit::index;

    bool operator==(const PinchMeasure&) const = default;
};

inline constexpr Time longest_pinch_delay = std::chrono::seconds{1};

/// One hand's settings.
struct PinchSettings {
    Metric metric = Metric::center;
    Thresholds thresholds;
    /// After focus or data returns, wait for the fingers to open before the next pinch.
    bool rearm = false;
    /// The one that meets the thumb.
    Digit finger = Digit::index;
    /// How long the distance must stay past a threshold before it counts. Lost data never waits.
    Time press_delay{};
    Time release_delay{};

    constexpr PinchMeasure measure() const { return {metric, finger}; }
    bool operator==(const PinchSettings&) const = default;
};

constexpr PerSide<PinchSettings> for_both_hands(const PinchSettings& settings) {
    return {{settings, settings}};
}

constexpr PerSide<PinchMeasure> measures_of(const PerSide<PinchSettings>& settings) {
    return {{settings[Side::left].measure(), settings[Side::right].measure()}};
}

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
