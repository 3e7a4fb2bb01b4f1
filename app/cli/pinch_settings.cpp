#include "app/cli/pinch.hpp"
#include "core/base/error.hpp"
#include "core/pinch/detector.hpp"

namespace handscope::cli {

Preset preset_from(const PinchSettingsOptions& options) {
    const Metric metric = options.metric.value_or(Metric::center);
    Preset preset = options.preset.empty() ? Preset{"custom", for_both_hands({metric, default_thresholds[metric]})}
                                           : find_preset(options.preset);
    for (PinchSettings& settings : preset.hands) {
        if (options.metric && options.metric != settings.metric) {
            fail("--preset {} uses the {} metric, not {}", options.preset, metric_names[settings.metric],
                 metric_names[metric]);
        }
        settings.thresholds = {options.enter.value_or(settings.thresholds.enter),
                               options.release.value_or(settings.thresholds.release)};
        settings.rearm = settings.rearm || options.rearm;
        settings.finger = options.finger.value_or(settings.finger);
        settings.press_delay = options.press_delay.value_or(settings.press_delay);
        settings.release_delay = options.release_delay.value_or(settings.release_delay);
        validate(settings);
    }
    return preset;
}

Json settings_to_json(const PerSide<PinchSettings>& hands) {
    Json json = Json::parse(preset_to_json({.hands = hands}));
    for (const char* key : {"format", "version", "name"}) {
        json.erase(key);
    }
    return json;
}

std::string describe(const PinchSettings& settings) {
    const auto delay = [](Time time) {
        return time == Time{} ? "" : fmt::format(" for {:g} ms", to_seconds(time) * 1e3);
    };
    return fmt::format("the {} metric{}: enter at {}{}, release at {}{}{}", metric_names[settings.metric],
                       settings.finger == Digit::index ? ""
                                                       : fmt::format(" on the {} finger", digit_names[settings.finger]),
                       format_threshold(settings.thresholds.enter, settings.metric), delay(settings.press_delay),
                       format_threshold(settings.thresholds.release, settings.metric), delay(settings.release_delay),
                       settings.rearm ? ", with rearm" : "");
}

} // namespace handscope::cli
