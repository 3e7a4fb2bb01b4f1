#include "app/cli/attach.hpp"
#include "app/cli/command_line.hpp"

namespace handscope::cli {

namespace {

constexpr const char* examples = R"(  handscope attach -- ./my-game --level 3
  handscope attach --record bug.hands -- ./my-game
  handscope attach --replay bug.hands --no-window --lockstep -- ./my-game --run-tests
  /full/path/to/handscope attach -- %command%       as a Steam launch option)";

/// Not a positional option, which would take an argument such as [1,2] for a list.
void take_program(CLI::App& command, std::vector<std::string>& words) {
    command.usage("Usage: handscope attach [OPTIONS] -- PROGRAM [ARGUMENTS...]")->prefix_command();
    command.parse_complete_callback([&] {
        words = command.remaining();
        if (!words.empty() && words.front() == "--") {
            words.erase(words.begin());
        } else if (!words.empty() && words.front().starts_with('-')) {
            fail("{}: no such option; see handscope attach --help", words.front());
        }
    });
}

} // namespace

void add_attach_command(CommandLine& line) {
    auto [command, options] = line.add_command(
        "attach", "Start an OpenXR program, and inspect or replace the hands that it gets", attach_to, examples);
    take_program(command, options.command);
    command.add_option("--record", options.record, "Record what the program gets, to .hands or .csv")->type_name("OUT");
    command.add_flag("--force", options.window.force, "Overwrite OUT");
    command.add_flag("--no-window", options.no_window, "Only report, when the program ends");

    CLI::Option* replay =
        command.add_option("--replay", options.replay, "Give the program this recording as its hands")
            ->type_name("REC");
    command.add_flag("--loop", options.loop, "Start the replay again at its end")->needs(replay);
    command.add_flag("--lockstep", options.lockstep, "One recorded frame for each of the program's frames")
        ->needs(replay);
    add_choice(command, "--replay-space", options.replay_space, space_names,
               "The space that the recording is in; other hands its numbers over as they are", 1)
        ->needs(replay);
    add_import_options(command, options.import);

    command.add_option("--model", options.window.files, "A model or bone map to open in the window")
        ->type_name("FILE")
        ->allow_extra_args(false);
    add_assets_option(command, options.window.assets);
    add_panel_option(command, options.window.panel);
    command.add_flag("--verbose", options.window.verbose, "Log the window's changes of state to stderr");
}

} // namespace handscope::cli
