#pragma once

#include "core/health/monitor.hpp"

#include <functional>

namespace handscope {

/// A recording with what the checks made of it.
struct Checked {
    std::string name;
    Origin origin = Origin::unknown;
    Details details;
    HealthReport report;
};

/// Reads to the end.
Checked check_recording(std::string name, FrameReader& reader, const std::function<void(double)>& progress = {});

/// One measure of a hand, as text for each recording.
struct MeasureRow {
    std::string name;
    std::vector<std::string> values;
    /// Whether two recordings differ by more than two takes on one device would.
    bool differs = false;
};

enum class JointMeasure : std::uint8_t { tracked, jitter, length };
inline constexpr auto all_joint_measures = enumerators<JointMeasure>();
inline constexpr EnumNames<JointMeasure> joint_measure_titles{{"tracked", "jitter at rest", "bone length"}};

/// In percent or millimetres. Empty if it was never measured.
std::optional<double> measure(const Statistics& statistics, Side side, Joint joint, JointMeasure what);
MeasureRow compare_joint(std::span<const Statistics* const> takes, Side side, Joint joint, JointMeasure what);

/// Length, rate, facts, and how often each fault occurs.
std::vector<MeasureRow> compare_overall(std::span<const Checked> takes);

} // namespace handscope
