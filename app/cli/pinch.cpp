#include "app/cli/pinch.hpp"

#include "app/cli/input.hpp"
#include "core/base/files.hpp"
#include "core/tuning/labels.hpp"
#include "core/tuning/score.hpp"
#include "core/tuning/take.hpp"

namespace handscope::cli {

namespace {

struct Report {
    PerSide<PinchSettings> settings;
    PinchSamples samples{measures_of(settings)};
    PinchTrace trace{samples, settings};
    Origin origin = Origin::unknown;
    std::vector<Pinch> pinches;
    /// Where the recording is labelled.
    std::optional<Score> score;
};

void print_as_json(const Report& report) {
    Json json = settings_to_json(report.settings);
    json["origin"] = origin_names[report.origin];
    json["pinches"] = Json::array();
    for (const Pinch& pinch : report.pinches) {
        json["pinches"].push_back({{"hand", side_names[pinch.side]},
                                   {"start_s", to_seconds(pinch.start)},
                                   {"end_s", to_seconds(pinch.end)},
                                   {"ended_by", pinch_end_names[pinch.ended_by]}});
    }
    if (report.score) {
        json["mistakes"] = Json::array();
        for (const Mistake& mistake : report.score->mistakes) {
            json["mistakes"].push_back({{"kind", mistake_names[mistake.kind]},
                                        {"hand", side_names[mistake.side]},
                                        {"start_s", to_seconds(mistake.start)},
                                        {"end_s", to_seconds(mistake.end)},
                                        {"detail", explain(mistake, report.trace)}});
        }
    }
    print_json(json);
}

void print_as_text(const Report& report) {
    const auto& [left, right] = report.settings.values;
    fmt::print("{}{} with {}{}\n", counted(std::ssize(report.pinches), "pinch", "pinches"),
               report.origin == Origin::simulator ? " in simulated data" : "", describe(right),
               left == right ? "" : "\nThe left hand uses " + describe(left));
    if (!report.pinches.empty()) {
        fmt::print("\n{:6} {:>10} {:>10} {:>10}  ended by\n", "hand", "start (s)", "end (s)", "held (s)");
    }
    for (const Pinch& pinch : report.pinches) {
        fmt::print("{:6} {:10.3f} {:10.3f} {:10.3f}  {}\n", side_names[pinch.side], to_seconds(pinch.start),
                   to_seconds(pinch.end), to_seconds(pinch.end - pinch.start), pinch_end_names[pinch.ended_by]);
    }
    if (report.score) {
        fmt::print("\n{} against {}\n", counted(std::ssize(report.score->mistakes), "mistake", "mistakes"),
                   counted(report.score->labels, "label", "labels"));
        for (const Mistake& mistake : report.score->mistakes) {
            fmt::print("{:6} {:10.3f}  {}: {}\n", side_names[mistake.side], to_seconds(mistake.start),
                       mistake_titles[mistake.kind], explain(mistake, report.trace));
        }
    }
}

} // namespace

int pinch(const PinchOptions& options) {
    Report report{preset_from(options.settings).hands};
    Details details = read_frames(options.recording, options.import, [&](const Frame& frame) {
        report.samples.add(frame);
        report.origin = frame.origin;
    });
    if (const auto reason = why_unmeasurable(report.trace)) {
        fail("{}: {}; use --metric center", to_utf8(options.recording), *reason);
    }
    report.pinches = find_pinches(report.trace, report.settings);
    if (!options.labels.empty()) {
        details.labels = read_labels(options.labels, report.trace.times().back());
    }
    if (details.labels) {
        report.score = score(report.trace, report.pinches, details.labels->pinches);
    }
    if (options.json) {
        print_as_json(report);
    } else {
        print_as_text(report);
    }
    return exit_fine;
}

} // namespace handscope::cli
