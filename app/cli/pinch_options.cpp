#include "app/cli/command_line.hpp"
#include "app/cli/pinch.hpp"

namespace handscope::cli {

namespace {

void add_delay(CLI::App& command, const std::string& name, std::optional<Time>& target, const std::string& help) {
    const auto store = [&target, name](double milliseconds) {
        const double longest = to_seconds(longest_pinch_delay) * 1e3;
        if (!(milliseconds >= 0 && milliseconds <= longest)) {
            fail("{} {}: expected 0 to {} milliseconds", name, milliseconds, longest);
        }
        target = from_seconds(milliseconds / 1e3);
    };
    command.add_option_function<double>(name, store, help)->type_name("MS");
}

void add_thresholds(CLI::App& command, PinchSettingsOptions& options) {
    command.add_option("--enter", options.enter, "A pinch starts at or below this (25)")->type_name("MM");
    command.add_option("--release", options.release, "A pinch ends at or above this (40)")->type_name("MM");
}

void add_settings(CLI::App& command, PinchSettingsOptions& options) {
    command.add_option("--preset", options.preset, "default, threejs, ultraleap, monado, stereokit, or a saved preset")
        ->type_name("NAME|FILE");
    add_choice(command, "--metric", options.metric, metric_names, "With normalized, thresholds are ratios");
    add_choice(command, "--finger", options.finger, digit_names, "The finger that meets the thumb (index)", 1);
    command.add_flag("--rearm", options.rearm, "After focus or data returns, wait for the fingers to open");
    add_delay(command, "--press-delay", options.press_delay, "How long the fingers must stay closed (0)");
    add_delay(command, "--release-delay", options.release_delay, "How long the fingers must stay open (0)");
}

void add_pinch(CommandLine& line) {
    auto [command, options] = line.add_command("pinch", "List the pinches in a recording", pinch,
                                               "  handscope pinch take.hands --enter 20 --release 35\n"
                                               "  handscope pinch take.csv --preset mine.json --labels labels.csv");
    command.add_option("REC", options.recording, "A recording")->required();
    add_thresholds(command, options.settings);
    add_settings(command, options.settings);
    command.add_option("--labels", options.labels, "Also list the mistakes against these labels")->type_name("CSV");
    add_import_options(command, options.import);
}

void add_tune(CommandLine& line) {
    auto [command, options] =
        line.add_command("tune", "Recommend pinch thresholds from recordings", tune,
                         "  handscope tune calibration.hands -o mine.json\n"
                         "  handscope tune quest.csv pico.csv --labels quest-labels.csv --labels pico-labels.csv");
    command.add_option("REC", options.recordings, "Recordings, which may hold their own labels")->required();
    CLI::Option* labels = command.add_option("--labels", options.labels, "hand,start_s,end_s; once for each recording")
                              ->type_name("CSV")
                              ->allow_extra_args(false);
    command.add_flag("--runtime-labels", options.runtime_labels, "Take the labels from the runtime's own pinch")
        ->excludes(labels);
    add_choice(command, "--hand", options.hand, side_names, "Tune one hand, and leave the other as --preset has it");
    add_settings(command, options.settings);
    CLI::Option* out =
        command.add_option("-o,--output", options.out, "Save the result as a preset")->type_name("PRESET.json");
    command.add_option("--name", options.name, "The preset's name (the file's)")->type_name("TEXT")->needs(out);
    command
        .add_flag("--accept-low-confidence", options.accepts_low_confidence,
                  "Save it even if its confidence is not good")
        ->needs(out);
    command.add_flag("--force", options.force, "Overwrite the preset");
    add_import_options(command, options.import);
}

void add_export(CommandLine& line) {
    auto [command, options] =
        line.add_command("export", "Write the pinch detector as a GDScript, C# or C++ class", export_code,
                         "  handscope export pinch_detector.gd --preset mine.json\n"
                         "  handscope export PinchDetector.cs --preset mine.json --engine reckfell");
    command.add_option("OUT", options.out, "A .gd, .cs or .hpp file")->required();
    add_thresholds(command, options.settings);
    add_settings(command, options.settings);
    add_choice(command, "--engine", options.engine, game_engine_names, "Whose namespace the C# uses (godot)");
    command.add_flag("--force", options.force, "Overwrite OUT");
}

} // namespace

void add_pinch_commands(CommandLine& line) {
    add_pinch(line);
    add_tune(line);
    add_export(line);
}

} // namespace handscope::cli
