#include "app/cli/commands.hpp"
#include "app/cli/output.hpp"
#include "app/platform/isolated_import.hpp"
#include "app/workspace/loaded_model.hpp"
#include "core/base/error.hpp"
#include "core/import/import.hpp"
#include "core/repair/repair.hpp"

namespace handscope::cli {

namespace {

template <class Lines>
void print_list(std::string_view title, const Lines& lines) {
    if (!lines.empty()) {
        fmt::print("\n{}:\n", title);
    }
    for (const auto& line : lines) {
        fmt::print("  - {}\n", line);
    }
}

} // namespace

int fix(const FixOptions& options) {
    if (const std::string extension = extension_of(options.out); extension != ".glb" && extension != ".vrm") {
        fail("{}: fix writes binary glTF, so the name must end in .glb", to_utf8(options.out));
    }
    refuse_to_overwrite_input(options.model, options.out);
    AtomicFile file{options.out, Overwrite{options.force}};
    const LoadedModel source = analyse(import_in_child(options.model), options.model, options.map);
    const Repair repaired = repair(source.rig, options.model, options.extract);
    // What is reported is the diagnosis of the file as written, not what the repair meant to do.
    const LoadedModel result = analyse(
        import_glb(std::as_bytes(std::span{repaired.glb}), to_utf8(options.model) + ", once repaired"), options.out);
    file.write(repaired.glb);
    file.commit();

    const bool is_ready = is_engine_ready(result.findings);
    if (options.json) {
        print_json({{"output", to_utf8(options.out)},
                    {"scale", repaired.scale},
                    {"changes", repaired.changes},
                    {"left_behind", repaired.left_behind},
                    {"engine_ready", is_ready},
                    {"findings", findings_to_json(result.findings, result.model())},
                    {"checklist", scene_checklist}});
    } else {
        fmt::print("Wrote {}. {}\n", to_utf8(options.out),
                   !is_ready                  ? "It still has errors that repair cannot mend."
                   : repaired.changes.empty() ? "Nothing needed changing."
                                              : "XRHandModifier3D can drive it as it stands.");
        print_list("Changed", repaired.changes);
        print_list("Not carried over", repaired.left_behind);
        print_findings(result.findings);
        print_list("Set the scene up like this", scene_checklist);
    }
    return is_ready ? exit_fine : exit_finding;
}

} // namespace handscope::cli
