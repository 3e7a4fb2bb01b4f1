#include "app/cli/commands.hpp"
#include "app/cli/output.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/health/comparison.hpp"
#include "core/recording/formats.hpp"

namespace handscope::cli {

namespace {

Json span_to_json(const TimeSpan& span) {
    return {{"start_s", to_seconds(span.start)}, {"end_s", to_seconds(span.end)}};
}

Json finding_to_json(const HandFinding& finding) {
    Json json{{"code", fault_code_names[finding.code]},
              {"severity", severity_names[finding.severity()]},
              {"hand", hand_name(finding.side)},
              {"joints", Json::array()}};
    for (const Joint joint : finding.joints) {
        json["joints"].push_back(joint_names[joint]);
    }
    json.update(span_to_json({finding.start(), finding.end()}));
    json["message"] = finding.message;
    json["remedy"] = finding.remedy;
    for (const TimeSpan& span : finding.spans) {
        json["spans"].push_back(span_to_json(span));
    }
    return json;
}

Json hand_to_json(const Statistics& statistics, Side side) {
    Json hand{{"active_share", statistics.share(statistics.hands[side].active_ns)}};
    for (const Joint joint : all_joints) {
        const JointStatistics& numbers = statistics.hands[side].joints[joint];
        const auto jitter = measure(statistics, side, joint, JointMeasure::jitter);
        const auto length = measure(statistics, side, joint, JointMeasure::length);
        hand["joints"][joint_names[joint]] = {
            {"tracked_share", statistics.share(numbers.tracked_ns)},
            {"jitter_mm", jitter ? Json(*jitter) : Json()},
            {"bone_mm",
             length ? Json{{"mean", *length}, {"min", 1000.0 * numbers.shortest}, {"max", 1000.0 * numbers.longest}}
                    : Json()}};
    }
    return hand;
}

Json take_to_json(const Checked& take) {
    const Statistics& statistics = take.report.statistics;
    Json json{{"findings", Json::array()},
              {"origin", origin_names[take.origin]},
              {"frames", statistics.frames},
              {"duration_s", to_seconds(statistics.duration)},
              {"derived", derived_to_json(take.details)},
              {"derived_notes", derived_notes_to_json(take.details)},
              {"facts", take.details.facts},
              {"markers", Json::array()},
              {"hands", Json::object()}};
    for (const HandFinding& finding : take.report.findings) {
        json["findings"].push_back(finding_to_json(finding));
    }
    for (const Marker& marker : take.details.markers) {
        json["markers"].push_back({{"time_s", to_seconds(marker.time)}, {"text", marker.text}});
    }
    for (const Side side : both_sides) {
        if (statistics.hands[side].active_ns > 0) {
            json["hands"][side_names[side]] = hand_to_json(statistics, side);
        }
    }
    return json;
}

/// Both takes' findings stand at the top too, so that a script written for one recording works on two.
Json comparison_to_json(std::span<const Checked> takes) {
    Json json{{"findings", Json::array()}};
    for (const Checked& take : takes) {
        Json one = take_to_json(take);
        one["file"] = take.name;
        for (Json finding : one["findings"]) {
            finding["file"] = take.name;
            json["findings"].push_back(std::move(finding));
        }
        json["recordings"].push_back(std::move(one));
    }
    return json;
}

void print_take(const Checked& take) {
    const Statistics& statistics = take.report.statistics;
    const auto count = [&](Severity severity) {
        return std::ranges::count(take.report.findings, severity, &HandFinding::severity);
    };
    const std::string_view kind = take.origin == Origin::simulator ? "simulated "
                                  : take.origin == Origin::replay  ? "replayed "
                                                                   : "";
    fmt::print("{}: {} {}frames, {:.2f} s at {:.0f} Hz. Errors: {}, warnings: {}, information: {}\n",
               printable(take.name), statistics.frames, kind, to_seconds(statistics.duration), statistics.rate_hz(),
               count(Severity::error), count(Severity::warning), count(Severity::info));
    print_derived(take.details);
    std::string_view last_remedy;
    for (const HandFinding& finding : take.report.findings) {
        fmt::print("\n{} [{}] {}, {:.2f} to {:.2f} s: {}\n", severity_names[finding.severity()],
                   fault_code_names[finding.code],
                   finding.side ? fmt::format("{} hand", side_names[*finding.side]) : "both hands",
                   to_seconds(finding.start()), to_seconds(finding.end()), printable(finding.message));
        if (std::exchange(last_remedy, finding.remedy) != finding.remedy) {
            fmt::print("  {}\n", finding.remedy);
        }
    }
    fmt::print("\n");
}

void print_joints(std::span<const Checked> takes, Side side) {
    std::vector<const Statistics*> statistics;
    std::ranges::transform(takes, std::back_inserter(statistics),
                           [](const Checked& take) { return &take.report.statistics; });
    if (std::ranges::none_of(statistics, [&](const Statistics* each) { return each->hands[side].active_ns > 0; })) {
        return;
    }
    const std::size_t width = takes.size() == 1 ? 16 : 24;
    fmt::print("{:20}", fmt::format("{} hand", side_titles[side]));
    for (const JointMeasure what : all_joint_measures) {
        fmt::print("{:>{}} ", fmt::format("{}{}", joint_measure_titles[what], takes.size() == 1 ? "" : ": A, B"),
                   width);
    }
    for (const Joint joint : all_joints) {
        fmt::print("\n{:20}", joint_names[joint]);
        for (const JointMeasure what : all_joint_measures) {
            const MeasureRow row = compare_joint(statistics, side, joint, what);
            fmt::print("{:>{}}{}", fmt::format("{:>10}", fmt::join(row.values, "")), width, row.differs ? '*' : ' ');
        }
    }
    fmt::print("\n\n");
}

void print_as_text(std::span<const Checked> takes) {
    std::ranges::for_each(takes, print_take);
    if (takes.size() > 1) {
        fmt::print("A is {}, B is {}, and * marks a clear difference.\n\n{:26}{:32}B\n", printable(takes[0].name),
                   printable(takes[1].name), "", "A");
        for (const MeasureRow& row : compare_overall(takes)) {
            fmt::print("{:26}{:31} {}{}\n", row.name, row.values[0], row.values[1], row.differs ? " *" : "");
        }
        fmt::print("\n");
    }
    for (const Side side : both_sides) {
        print_joints(takes, side);
    }
}

void offer_fitting_unit(std::vector<HandFinding>& findings, const ImportOptions& read_with) {
    constexpr EnumNames<Unit> remedies{{"The file's lengths look like metres: pass --units m.",
                                        "The file's lengths look like centimetres: pass --units cm.",
                                        "The file's lengths look like millimetres: pass --units mm."}};
    for (HandFinding& finding : findings) {
        if (const auto unit = unit_that_fits(finding, read_with)) {
            finding.remedy = remedies[*unit];
        }
    }
}

} // namespace

int check(const CheckOptions& options) {
    if (options.recordings.size() > 2) {
        fail("check takes one recording, or two to compare; {} were given", options.recordings.size());
    }
    std::vector<Checked> takes;
    for (const Path& path : options.recordings) {
        ImportOptions import = options.recordings.size() == 1 ? options.import : options_for(path, options.import);
        import.takes_any_size = true;
        ProgressLine progress{"Checking"};
        Checked& take = takes.emplace_back(check_recording(to_utf8(path), *open_reader(path, import),
                                                           [&](double share) { progress.show(100 * share, "%"); }));
        if (format_of(path).takes_import_options) {
            offer_fitting_unit(take.report.findings, import);
        }
    }
    if (options.json) {
        print_json(takes.size() == 1 ? take_to_json(takes[0]) : comparison_to_json(takes));
    } else {
        print_as_text(takes);
    }
    const auto has_error = [](const Checked& take) {
        return std::ranges::contains(take.report.findings, Severity::error, &HandFinding::severity);
    };
    return std::ranges::any_of(takes, has_error) ? exit_finding : exit_fine;
}

} // namespace handscope::cli
