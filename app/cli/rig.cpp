#include "app/cli/input.hpp"
#include "app/cli/output.hpp"
#include "core/base/text.hpp"
#include "core/mapping/map_file.hpp"

namespace handscope::cli {

namespace {

void print_as_json(const LoadedModel& loaded) {
    Json hands = Json::object();
    for (const Side side : both_sides) {
        for (const Joint joint : all_joints) {
            if (const auto node = loaded.mapping.bones[side][joint]) {
                const Evidence& evidence = loaded.mapping.evidence[side][joint];
                hands[side_names[side]]["bones"][joint_names[joint]] = loaded.model().nodes[*node].name;
                if (const auto occurrence = occurrence_of(loaded.model(), *node)) {
                    hands[side_names[side]]["occurrences"][joint_names[joint]] = *occurrence;
                }
                hands[side_names[side]]["evidence"][joint_names[joint]] = {
                    {"confidence", std::round(double{evidence.confidence} * 100) / 100}, {"reason", evidence.reason}};
            }
        }
    }
    print_json({{"engine_ready", is_engine_ready(loaded.findings)},
                {"findings", findings_to_json(loaded.findings, loaded.model())},
                {"hands", hands}});
}

void print_as_text(const LoadedModel& loaded) {
    fmt::print("{}: XRHandModifier3D will {}drive this file correctly as it stands.\n", loaded.title(),
               is_engine_ready(loaded.findings) ? "" : "not ");
    for (const Side side : both_sides) {
        if (!loaded.rig.hands[side]) {
            continue;
        }
        fmt::print("\n{:22} {:30} {}\n", fmt::format("{} hand", side_titles[side]), "bone", "confidence");
        for (const Joint joint : all_joints) {
            const auto node = loaded.mapping.bones[side][joint];
            const Evidence& evidence = loaded.mapping.evidence[side][joint];
            fmt::print("  {:20} {}\n", joint_names[joint],
                       node ? fmt::format("{:30} {:3.0f}%  {}", printable(loaded.model().nodes[*node].name),
                                          100 * evidence.confidence, evidence.reason)
                            : "-");
        }
    }
    print_findings(loaded.findings);
}

} // namespace

int rig(const ModelOptions& options) {
    const LoadedModel loaded = read_model(options);
    if (options.json) {
        print_as_json(loaded);
    } else {
        print_as_text(loaded);
    }
    return is_engine_ready(loaded.findings) ? exit_fine : exit_finding;
}

} // namespace handscope::cli
