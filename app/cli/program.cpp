#include "app/cli/program.hpp"

#include "app/cli/command_line.hpp"
#include "app/cli/commands.hpp"
#include "app/headset/loader_log.hpp"
#include "app/platform/isolated_import.hpp"
#include "app/platform/system.hpp"
#include "core/base/error.hpp"
#include "core/base/text.hpp"

namespace handscope::cli {

namespace {

constexpr int exit_unusable = 2;

constexpr const char* main_examples = R"(Examples:
  handscope                              live hands, or the simulator if there is no runtime
  handscope glove.fbx                    drive your own model, and see what the engine will do with it
  handscope doctor                       why do I see no hand?
  handscope record take.hands --seconds 10
  handscope check take.hands             what is wrong with this hand data?
  handscope tune take.hands              which pinch thresholds suit it?
  handscope attach -- ./my-game          which hands does my game get?
  handscope fix glove.fbx -o glove.glb)";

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

void add_retargeting(CLI::App& command, RetargetMethod& method, UpdateMode& update) {
    add_choice(command, "--retarget", method, retarget_method_names,
               "What you wanted (default), or what the engine does");
    add_choice(command, "--update", update, update_mode_names, "Move and turn bones (default), or only turn them");
}

void add_window(CLI::App& app, WindowOptions& options) {
    app.add_option("FILE", options.files, "Models, recordings, logs, bone maps and presets to open in the window")
        ->type_name("");
    add_choice(app, "--source", options.source, source_choice_names,
               "auto uses OpenXR when it can and no FILE is given, and else the simulator");
    app.add_flag("--no-headset-view", options.no_headset_view, "Draw nothing in the headset");
    add_panel_option(app, options.panel);
    add_seconds(app, "--at", options.at, "Start paused at this time");
    app.add_option_function<std::string>(
           "--size", [&options](const std::string& text) { options.size = parse_size(text); },
           "The window's size in pixels")
        ->type_name("WxH");
    add_retargeting(app, options.method, options.update);
    add_import_options(app, options.import);
    add_assets_option(app, options.assets);
    app.add_flag("--side-by-side", options.side_by_side, "Show one hand under both retargeters");
    app.add_option("--screenshot", options.screenshot, "Draw the window to a file and exit; needs no display")
        ->type_name("OUT.png");
    app.add_flag("--force", options.force, "Overwrite the screenshot");
    app.add_flag("--verbose", options.verbose, "Log changes of state to stderr");
}

void add_doctor(CommandLine& line) {
    auto [command, options] = line.add_command("doctor", "Say why no hand is seen on the active runtime", doctor,
                                               "  handscope doctor\n  handscope doctor glove.glb --wait 20");
    command.add_option("MODEL", options.model, "A model to check in the last step");
    add_assets_option(command, options.assets);
    add_seconds(command, "--wait", options.wait, "How long to wait for focus and a hand (5)");
}

void add_record(CommandLine& line) {
    auto [command, options] =
        line.add_command("record", "Record hands, with no window", record,
                         "  handscope record take.hands --seconds 30\n  handscope record simulated.csv --source sim");
    command.add_option("OUT", options.out, "The .hands or .csv file to write")->required();
    add_seconds(command, "--seconds", options.seconds, "How long (xr: until Ctrl+C; sim: 12)");
    add_choice(command, "--source", options.source, source_choice_names, "Live hands (default) or the simulator", 1);
    add_seconds(command, "--wait", options.wait, "How long to wait for a session (5)");
    command.add_flag("--force", options.force, "Overwrite OUT");
}

void add_convert(CommandLine& line) {
    auto [command, options] =
        line.add_command("convert", "Write any recording, log or animation as .hands or CSV", convert,
                         "  handscope convert take.hands take.csv\n  handscope convert hololens.csv take.hands\n"
                         "  handscope convert landmarks.npy take.hands --rate 30 --hand right");
    command.add_option("IN", options.in, "A .hands file; a CSV, JSON or NumPy log; or a BVH, FBX or glTF animation")
        ->required();
    command.add_option("OUT", options.out, "The .hands or .csv file to write")->required();
    add_import_options(command, options.import);
    command.add_flag("--force", options.force, "Overwrite OUT");
}

void add_check(CommandLine& line) {
    auto [command, options] =
        line.add_command("check", "Find the faults in a recording's hand data, or compare two", check,
                         "  handscope check take.hands\n  handscope check steamvr.hands vdxr.hands");
    command.add_option("REC", options.recordings, "A recording, or two to compare side by side")->required();
    add_import_options(command, options.import);
}

void add_model(CLI::App& command, ModelOptions& options) {
    command.add_option("MODEL", options.model, "glTF, GLB, VRM, FBX, DAE or another format that Assimp reads")
        ->required();
    command.add_option("--map", options.map, "A bone map to use instead of the automatic one")->type_name("FILE");
    add_assets_option(command, options.assets);
}

void add_rig(CommandLine& line) {
    auto [command, options] =
        line.add_command("rig", "Map a model's bones, and say what the engine will make of it", rig,
                         "  handscope rig glove.fbx\n  handscope rig glove.fbx --json > map.json");
    add_model(command, options);
}

void add_fix(CommandLine& line) {
    auto [command, options] = line.add_command(
        "fix", "Write a model that the engine drives correctly", fix,
        "  handscope fix glove.fbx -o glove.glb\n  handscope fix avatar.vrm --extract left -o left.glb");
    add_model(command, options);
    command.add_option("-o,--output", options.out, "The file to write")->type_name("OUT.glb")->required();
    add_choice(command, "--extract", options.extract, side_names, "Cut one hand out of a larger model");
    command.add_flag("--force", options.force, "Overwrite the output");
}

void add_pose(CommandLine& line) {
    auto [command, options] = line.add_command("pose", "Print bone poses after retargeting", pose,
                                               "  handscope pose glove.glb take.hands --at 1.5 --retarget engine");
    add_model(command, options);
    command.add_option("REC", options.recording, "A recording")->required();
    add_seconds(command, "--at", options.at, "Takes the last frame at or before this time")->required();
    add_retargeting(command, options.method, options.update);
    add_import_options(command, options.import);
}

void add_import_service(CommandLine& line) {
    auto [command, request] = line.add_command(import_command, "", serve_import);
    command.group("")->add_option("MODEL", request.model)->required();
    add_assets_option(command, request.assets);
    command.add_flag("--skip-pixels", request.skips_pixels);
    command.add_flag("--keyframes", request.reads_keyframes);
}

void add_loader_service(CommandLine& line) {
    struct NoOptions {};
    const auto serve = +[](const NoOptions&) {
        write_loader_log();
        return 0;
    };
    line.add_command(loader_command, "", serve).first.group("");
}

int parse_and_run(int argc, char** argv) {
    CommandLine line;
    CLI::App& app = line.app();
    // On Windows, a path that starts with a slash would be taken for an option.
    app.allow_windows_style_options(false);
    app.set_version_flag("--version", "Handscope " HANDSCOPE_VERSION);
    app.footer(main_examples)->require_subcommand(0, 1);
    app.get_formatter()->enable_footer_formatting(false);
    WindowOptions options;
    add_window(app, options);
    for (const auto add : {add_doctor, add_record, add_convert, add_check, add_pinch_commands, add_rig, add_fix,
                           add_pose, add_attach_command, add_import_service, add_loader_service}) {
        add(line);
    }
    try {
        app.parse(argc, app.ensure_utf8(argv));
    } catch (const CLI::Success& done) {
        return app.exit(done);
    } catch (const CLI::ParseError& error) {
        fail("{}; see handscope --help", error.what());
    }
    if (line.chosen()) {
        return line.chosen()();
    }
    if (std::error_code ignored; !options.files.empty() && !options.files[0].has_extension() &&
                                 !std::filesystem::exists(options.files[0], ignored)) {
        fail("{}: no such command or file; see handscope --help", to_utf8(options.files[0]));
    }
    return window(options);
}

} // namespace

int run(int argc, char** argv) {
    int status = exit_unusable;
    std::string failure;
    try {
        platform::prepare_process();
        silence_loader();
        status = parse_and_run(argc, argv);
    } catch (const std::exception& error) {
        failure = error.what();
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
        // A reader such as head has what it wanted, and needs no message.
        failure = errno == EPIPE ? "" : "cannot write the output: " + std::generic_category().message(errno);
        status = exit_unusable;
    }
    if (!failure.empty()) {
        platform::alert(fmt::format("handscope: {}\n", printable(failure)));
    }
    return status;
}

} // namespace handscope::cli
