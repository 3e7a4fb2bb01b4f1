#include "app/cli/commands.hpp"
#include "app/platform/isolated_import.hpp"
#include "app/platform/system.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

#include <CLI/CLI.hpp>

namespace handscope::cli {

namespace {

constexpr int exit_unusable = 2;

constexpr const char* examples = R"(Examples:
  handscope                              live hands, or the simulator if there is no runtime
  handscope glove.fbx                    drive your own model, and see what the engine will do with it
  handscope doctor                       why do I see no hand?
  handscope record take.csv --seconds 10
  handscope pinch take.csv --enter 20 --release 35
  handscope fix glove.fbx -o glove.glb)";

template <class Target, class Key, std::size_t Size>
void add_choice(CLI::App& command, const std::string& name, Target& target, const EnumNames<Key, Size>& names,
                const std::string& help, std::size_t first = 0) {
    const auto store = [&target, &names](const std::string& word) {
        const Key key = *find_named(names, word);
        target = key;
    };
    const std::vector<std::string> words{names.begin() + first, names.end()};
    command.add_option_function<std::string>(name, store, help)
        ->transform(CLI::IsMember(words, CLI::ignore_case))
        ->type_name("");
}

template <class Target>
CLI::Option* add_seconds(CLI::App& command, const std::string& name, Target& target, const std::string& help) {
    const auto store = [&target, name](double seconds) {
        if (!(seconds >= 0 && seconds <= longest_time_s)) {
            fail("{} {}: expected a number of seconds, 0 or more", name, seconds);
        }
        target = seconds;
    };
    return command.add_option_function<double>(name, store, help)->type_name("SECONDS");
}

glm::uvec2 parse_size(const std::string& text) {
    std::istringstream stream{lower_case(text)};
    glm::ivec2 size{0};
    char times = 0;
    if (!(stream >> size.x >> times >> size.y) || !stream.eof() || times != 'x' || size.x < 320 || size.y < 240 ||
        size.x > 8192 || size.y > 8192) {
        fail("--size {}: expected WIDTHxHEIGHT, from 320x240 to 8192x8192", text);
    }
    return size;
}

/// Holds the options while they are parsed, and the chosen command afterwards.
class CommandLine {
public:
    CommandLine() {
        app_.set_version_flag("--version", "Handscope " HANDSCOPE_VERSION);
        app_.footer(examples)->require_subcommand(0, 1);
        app_.get_formatter()->enable_footer_formatting(false);
        add_window();
        add_live_commands();
        add_pinch();
        add_model_commands();
    }

    int run(int argc, char** argv) {
        try {
            app_.parse(argc, app_.ensure_utf8(argv));
        } catch (const CLI::Success& done) {
            return app_.exit(done);
        } catch (const CLI::ParseError& error) {
            fail("{}; see handscope --help", error.what());
        }
        if (command_) {
            return command_();
        }
        if (std::error_code ignored; !window_.files.empty() && !window_.files[0].has_extension() &&
                                     !std::filesystem::exists(window_.files[0], ignored)) {
            fail("{}: no such command or file; see handscope --help", to_utf8(window_.files[0]));
        }
        return window(window_);
    }

private:
    template <class Options>
    CLI::App& add_command(const char* name, const char* help, Options& options, int (*command)(const Options&)) {
        CLI::App& added = *app_.add_subcommand(name, help)->footer("");
        added.add_flag("--json", options.json, "Print one JSON object");
        added.callback([this, &options, command] { command_ = [&options, command] { return command(options); }; });
        return added;
    }

    static void add_retargeting(CLI::App& command, RetargetMethod& method, UpdateMode& update) {
        add_choice(command, "--retarget", method, retarget_method_names,
                   "What you wanted (default), or what the engine does");
        add_choice(command, "--update", update, update_mode_names, "Move and turn bones (default), or only turn them");
    }

    void add_window() {
        app_.add_option("FILE", window_.files, "Models, recordings and bone maps to open in the window")->type_name("");
        add_choice(app_, "--source", window_.source, source_choice_names,
                   "auto uses OpenXR when it can, and else the simulator");
        app_.add_flag("--no-headset-view", window_.no_headset_view, "Draw nothing in the headset");
        add_choice(app_, "--panel", window_.panel, panel_names, "The panel to show first");
        add_seconds(app_, "--at", window_.at, "Start paused at this time");
        app_.add_option_function<std::string>(
                "--size", [this](const std::string& text) { window_.size = parse_size(text); },
                "The window's size in pixels")
            ->type_name("WxH");
        add_retargeting(app_, window_.method, window_.update);
        app_.add_flag("--side-by-side", window_.side_by_side, "Show one hand under both retargeters");
        app_.add_option("--screenshot", window_.screenshot, "Draw the window to a file and exit; needs no display")
            ->type_name("OUT.png");
        app_.add_flag("--force", window_.force, "Overwrite the screenshot");
        app_.add_flag("--verbose", window_.verbose, "Log changes of state to stderr");
    }

    void add_live_commands() {
        CLI::App& diagnose = add_command("doctor", "Say why no hand is seen on the active runtime", doctor_, doctor);
        diagnose.add_option("MODEL", doctor_.model, "A model to check in the last step");
        add_seconds(diagnose, "--wait", doctor_.wait, "How long to wait for focus and a hand (5)");

        CLI::App& capture = add_command("record", "Record hands to CSV, with no window", record_, record);
        capture.add_option("OUT", record_.out, "The .csv file to write")->required();
        add_seconds(capture, "--seconds", record_.seconds, "How long (xr: until Ctrl+C; sim: 12)");
        add_choice(capture, "--source", record_.source, source_choice_names, "Live hands (default) or the simulator",
                   1);
        add_seconds(capture, "--wait", record_.wait, "How long to wait for a session (5)");
        capture.add_flag("--force", record_.force, "Overwrite OUT");
    }

    void add_pinch() {
        CLI::App& command = add_command("pinch", "List the pinches in a recording", pinch_, pinch);
        command.add_option("REC", pinch_.recording, "A recording")->required();
        command.add_option("--enter", pinch_.enter, "A pinch starts at or below this (25)")->type_name("MM");
        command.add_option("--release", pinch_.release, "A pinch ends at or above this (40)")->type_name("MM");
        add_choice(command, "--metric", pinch_.metric, metric_names, "With normalized, thresholds are ratios");
        command.add_option("--preset", pinch_.preset, "default, threejs, ultraleap, monado or stereokit")
            ->type_name("NAME");
        command.add_flag("--rearm", pinch_.rearm, "After focus or data returns, wait for the fingers to open");
    }

    void add_model_commands() {
        const auto add_model = [](CLI::App& command, ModelOptions& options) -> CLI::App& {
            command.add_option("MODEL", options.model, "glTF, GLB, VRM, FBX, DAE or another format that Assimp reads")
                ->required();
            command.add_option("--map", options.map, "A bone map to use instead of the automatic one")
                ->type_name("FILE");
            return command;
        };
        add_model(add_command("rig", "Map a model's bones, and say what the engine will make of it", rig_, rig), rig_);

        CLI::App& mend =
            add_model(add_command("fix", "Write a model that the engine drives correctly", fix_, fix), fix_);
        mend.add_option("-o,--output", fix_.out, "The file to write")->type_name("OUT.glb")->required();
        add_choice(mend, "--extract", fix_.extract, side_names, "Cut one hand out of a larger model");
        mend.add_flag("--force", fix_.force, "Overwrite the output");

        CLI::App& retarget = add_model(add_command("pose", "Print bone poses after retargeting", pose_, pose), pose_);
        retarget.add_option("REC", pose_.recording, "A recording")->required();
        add_seconds(retarget, "--at", pose_.at, "Takes the last frame at or before this time")->required();
        add_retargeting(retarget, pose_.method, pose_.update);

        CLI::App& child = *app_.add_subcommand(import_command)->group("");
        child.add_option("MODEL", imported_)->required();
        child.callback([this] { command_ = [this] { return serve_import(imported_); }; });
    }

    CLI::App app_{"Handscope shows what XR hand tracking really delivers. With no command it opens the window.",
                  "handscope"};
    std::function<int()> command_;
    WindowOptions window_;
    DoctorOptions doctor_;
    RecordOptions record_;
    PinchOptions pinch_;
    ModelOptions rig_;
    FixOptions fix_;
    PoseOptions pose_;
    Path imported_;
};

int run(int argc, char** argv) {
    try {
        platform::prepare_process();
        return CommandLine{}.run(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "handscope: %s\n", printable(error.what()).c_str());
        return exit_unusable;
    }
}

} // namespace

} // namespace handscope::cli

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): only running out of memory can
    return handscope::cli::run(argc, argv);
}
