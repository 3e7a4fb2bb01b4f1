#include "app/cli/commands.hpp"
#include "app/cli/output.hpp"
#include "core/pinch/pinch_log.hpp"
#include "core/recording/csv_reader.hpp"

namespace handscope::cli {

namespace {

PinchSettings settings_from(const PinchOptions& options) {
    PinchSettings settings{.metric = options.metric.value_or(Metric::center), .rearm = options.rearm};
    settings.thresholds = default_thresholds[settings.metric];
    if (!options.preset.empty()) {
        const auto preset = std::ranges::find(pinch_presets, options.preset, &PinchPreset::name);
        if (preset == pinch_presets.end()) {
            fail("--preset {}: the presets are default, threejs, ultraleap, monado and stereokit", options.preset);
        }
        if (options.metric && options.metric != preset->metric) {
            fail("--preset {} uses the {} metric, not {}", preset->name, metric_names[preset->metric],
                 metric_names[*options.metric]);
        }
        settings = {preset->metric, preset->thresholds, options.rearm};
    }
    settings.thresholds = {options.enter.value_or(settings.thresholds.enter),
                           options.release.value_or(settings.thresholds.release)};
    return settings;
}

void print_as_json(const PinchSettings& settings, const std::vector<Pinch>& pinches, Origin origin) {
    const std::string unit = settings.metric == Metric::normalized ? "ratio" : "mm";
    Json list = Json::array();
    for (const Pinch& pinch : pinches) {
        list.push_back({{"hand", side_names[pinch.side]},
                        {"start_s", to_seconds(pinch.start)},
                        {"end_s", to_seconds(pinch.end)},
                        {"ended_by", pinch_end_names[pinch.ended_by]}});
    }
    print_json({{"metric", metric_names[settings.metric]},
                {"enter_" + unit, settings.thresholds.enter},
                {"release_" + unit, settings.thresholds.release},
                {"rearm", settings.rearm},
                {"origin", origin_names[origin]},
                {"pinches", list}});
}

void print_as_text(const PinchSettings& settings, const std::vector<Pinch>& pinches, Origin origin) {
    fmt::print("{} pinch{}{} with the {} metric: enter at {}, release at {}\n", pinches.size(),
               pinches.size() == 1 ? "" : "es", origin == Origin::simulator ? " in simulated data" : "",
               metric_names[settings.metric], format_distance(settings.thresholds.enter, settings.metric),
               format_distance(settings.thresholds.release, settings.metric));
    if (!pinches.empty()) {
        fmt::print("\n{:6} {:>10} {:>10} {:>10}  ended by\n", "hand", "start (s)", "end (s)", "held (s)");
    }
    for (const Pinch& pinch : pinches) {
        fmt::print("{:6} {:10.3f} {:10.3f} {:10.3f}  {}\n", side_names[pinch.side], to_seconds(pinch.start),
                   to_seconds(pinch.end), to_seconds(pinch.end - pinch.start), pinch_end_names[pinch.ended_by]);
    }
}

} // namespace

int pinch(const PinchOptions& options) {
    const PinchSettings settings = settings_from(options);
    PinchLog log{settings};
    CsvReader reader{options.recording};
    bool has_measured = false;
    std::optional<Gate> lack;
    Frame frame;
    for (ProgressLine progress{"Reading"}; reader.next(frame); progress.show(100 * reader.progress(), "%")) {
        log.add(frame);
        for (const Side side : both_sides) {
            const PinchDistance& distance = log.state(side).distance;
            has_measured = has_measured || distance;
            lack = !distance && distance.error() >= Gate::no_radii ? distance.error() : lack;
        }
    }
    if (lack && !has_measured) {
        fail("{}: the {} metric is unavailable in every frame: {}; use --metric center", to_utf8(options.recording),
             metric_names[settings.metric], gate_reasons[*lack]);
    }
    (options.json ? print_as_json : print_as_text)(settings, log.pinches(), frame.origin);
    return exit_fine;
}

} // namespace handscope::cli
