#include "app/cli/input.hpp"
#include "app/cli/output.hpp"
#include "app/inspection/checked_repair.hpp"
#include "core/base/text.hpp"

namespace handscope::cli {

namespace {

template <class Lines>
void print_list(std::string_view title, const Lines& lines) {
    if (!lines.empty()) {
        fmt::print("\n{}:\n", title);
    }
    for (const auto& line : lines) {
        fmt::print("  - {}\n", printable(line));
    }
}

} // namespace

int fix(const FixOptions& options) {
    check_repair_name(options.out);
    refuse_to_overwrite_input(options.model, options.out);
    refuse_to_overwrite_input(options.map, options.out);
    check_output(options.out, Overwrite{options.force});
    const CheckedRepair checked = repair_and_check(read_model(options), options.extract, options.out);
    const auto& [repaired, result] = checked;
    write_output(options.out, repaired.glb, Overwrite{options.force});

    const bool is_ready = is_engine_ready(result.findings);
    if (options.json) {
        print_json({{"output", to_utf8(options.out)},
                    {"scale", repaired.scale},
                    {"changes", repaired.changes},
                    {"left_behind", repaired.left_behind},
                    {"embedded", repaired.embedded},
                    {"engine_ready", is_ready},
                    {"findings", findings_to_json(result.findings, result.model())},
                    {"checklist", scene_checklist}});
    } else {
        fmt::print("Wrote {}. {}\n", to_utf8(options.out), checked.verdict());
        print_list("Changed", repaired.changes);
        print_list("Not carried over", repaired.left_behind);
        print_list("Embedded from other files", repaired.embedded);
        print_findings(result.findings);
        print_list("Set the scene up like this", scene_checklist);
    }
    return is_ready ? exit_fine : exit_finding;
}

} // namespace handscope::cli
