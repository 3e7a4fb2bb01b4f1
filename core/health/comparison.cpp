#include "core/health/comparison.hpp"

#include "core/base/text.hpp"

#include <set>

namespace handscope {

namespace {

bool differ(double a, double b, JointMeasure what) {
    const double apart = std::abs(a - b);
    switch (what) {
    case JointMeasure::tracked: return apart > 10;
    case JointMeasure::jitter: return apart > 0.2 && apart > std::min(a, b);
    case JointMeasure::length: break;
    }
    return apart > 2 && apart > 0.15 * std::max(a, b);
}

template <class Describe>
MeasureRow row_of(std::string name, std::span<const Checked> takes, Describe describe, bool compares = true) {
    MeasureRow row{std::move(name)};
    for (const Checked& take : takes) {
        row.values.emplace_back(describe(take));
    }
    row.differs = compares && row.values.front() != row.values.back();
    return row;
}

std::string occurrences(const Checked& take, FaultCode code, std::optional<Side> side) {
    std::size_t count = 0;
    Time total{};
    for (const HandFinding& finding : take.report.findings) {
        for (const TimeSpan& span :
             finding.code == code && finding.side == side ? finding.spans : std::vector<TimeSpan>{}) {
            ++count;
            total += span.end - span.start;
        }
    }
    return count == 0 ? "none" : fmt::format("{}x, {:.2f} s", count, to_seconds(total));
}

} // namespace

Checked check_recording(std::string name, FrameReader& reader, const std::function<void(double)>& progress) {
    const auto monitor = std::make_unique<HealthMonitor>(reader.details().unrecorded);
    Origin origin = Origin::unknown;
    for (std::size_t count = 1; const Frame* frame = reader.next(); ++count) {
        monitor->add(*frame);
        origin = std::max(origin, frame->origin);
        if (count % 256 == 0 && progress) {
            progress(reader.progress());
        }
    }
    Checked checked{std::move(name), origin, reader.details(), monitor->report()};
    add_damage(checked.report.findings, reader.damage(), checked.details, checked.report.statistics.duration);
    return checked;
}

std::optional<double> measure(const Statistics& statistics, Side side, Joint joint, JointMeasure what) {
    const JointStatistics& numbers = statistics.hands[side].joints[joint];
    if (what == JointMeasure::tracked) {
        return 100 * statistics.share(numbers.tracked_ns);
    }
    return (what == JointMeasure::jitter ? numbers.jitter() : numbers.mean_length()).transform([](double metres) {
        return 1000 * metres;
    });
}

MeasureRow compare_joint(std::span<const Statistics* const> takes, Side side, Joint joint, JointMeasure what) {
    MeasureRow row{std::string{joint_names[joint]}};
    for (const Statistics* take : takes) {
        const auto value = measure(*take, side, joint, what);
        // Rounded down, so that only a joint that was never lost shows 100%.
        row.values.push_back(!value ? "-"
                             : what == JointMeasure::tracked
                                 ? fmt::format("{:.1f}%", std::floor(*value * 10 + 1e-6) / 10)
                             : what == JointMeasure::jitter ? fmt::format("{:.2f} mm", *value)
                                                            : fmt::format("{:.1f} mm", *value));
    }
    const auto first = measure(*takes.front(), side, joint, what);
    const auto last = measure(*takes.back(), side, joint, what);
    row.differs = first && last && differ(*first, *last, what);
    return row;
}

std::vector<MeasureRow> compare_overall(std::span<const Checked> takes) {
    std::vector<MeasureRow> rows{
        row_of("Origin", takes, [](const Checked& take) { return origin_names[take.origin]; }),
        row_of(
            "Length", takes,
            [](const Checked& take) { return fmt::format("{:.2f} s", to_seconds(take.report.statistics.duration)); },
            false),
        row_of("Rate", takes,
               [](const Checked& take) { return fmt::format("{:.0f} Hz", take.report.statistics.rate_hz()); })};
    for (const Fact fact : {Fact::source, Fact::runtime, Fact::system, Fact::space, Fact::data_source}) {
        if (std::ranges::any_of(takes,
                                [&](const Checked& take) { return find_fact(take.details, fact).has_value(); })) {
            rows.push_back(row_of(key_of(fact), takes, [&](const Checked& take) {
                return printable(find_fact(take.details, fact).value_or("unknown"));
            }));
        }
    }
    std::set<std::pair<FaultCode, std::optional<Side>>> faults;
    for (const Checked& take : takes) {
        for (const HandFinding& finding : take.report.findings) {
            faults.emplace(finding.code, finding.side);
        }
    }
    for (const auto& [code, side] : faults) {
        MeasureRow& row =
            rows.emplace_back(row_of(fmt::format("{}, {}", fault_code_names[code], hand_name(side)), takes,
                                     [&](const Checked& take) { return occurrences(take, code, side); }));
        row.differs = (row.values.front() == "none") != (row.values.back() == "none");
    }
    return rows;
}

} // namespace handscope
