#include "app/cli/command_line.hpp"
#include "app/platform/isolated_import.hpp"
#include "core/logs/layout_file.hpp"

namespace handscope::cli {

void add_import_options(CLI::App& command, ImportOptions& options) {
    options.read_animation = read_animation_in_child;
    const auto store_rate = [&options](double rate) {
        if (!(rate >= slowest_rate_hz && rate <= fastest_rate_hz)) {
            fail("--rate {}: expected frames a second, from {} to {}", rate, slowest_rate_hz, fastest_rate_hz);
        }
        options.rate = rate;
    };
    const auto store_layout = [&options](const std::string& name) {
        options = with_layout(options, path_from_utf8(name));
    };
    std::vector<CLI::Option*> added{
        add_choice(command, "--units", options.unit, unit_names, "The unit of length"),
        add_choice(command, "--axes", options.axes, axes_names, "The toolkit whose axes the poses are in"),
        add_choice(command, "--time-unit", options.time_unit, time_unit_names, "The unit of time"),
        command.add_option_function<double>("--rate", store_rate, "Frames a second, in place of any times")
            ->type_name("HZ"),
        command
            .add_option_function<std::string>("--layout", store_layout, "Choices saved by the window's import dialog")
            ->type_name("FILE"),
        command.add_option("--animation", options.animation, "Which of a model's (the one whose fingers move most)")
            ->type_name("NAME")};
    if (command.get_option_no_throw("--hand") == nullptr) {
        added.push_back(
            add_choice(command, "--hand", options.hand, side_names, "The side of a hand that the log does not name"));
    }
    for (CLI::Option* option : added) {
        option->group("Reading a log, where it does not say or is misread");
    }
}

} // namespace handscope::cli
