#include "app/cli/commands.hpp"
#include "app/cli/input.hpp"
#include "app/cli/output.hpp"
#include "app/inspection/inspection.hpp"
#include "core/base/text.hpp"
#include "core/recording/formats.hpp"

namespace handscope::cli {

namespace {

/// Floats carry about seven digits; the rest of a double would be noise.
double rounded(float value) {
    return std::round(double{value} * 1e7) / 1e7 + 0.0;
}

Json to_json(const Pose& pose) {
    const glm::quat& q = pose.orientation;
    return {{"position", {rounded(pose.position.x), rounded(pose.position.y), rounded(pose.position.z)}},
            {"rotation", {rounded(q.x), rounded(q.y), rounded(q.z), rounded(q.w)}}};
}

/// The hand's mapped bones, and the bones that hang from them or that the engine drives.
std::vector<NodeIndex> bones_of(const Retargeter& retargeter, const HandFit& fit) {
    std::vector<NodeIndex> bones;
    for (NodeIndex node = 0; node < fit.owners.size(); ++node) {
        if (joint_of(fit.bones, node) || joint_of(retargeter.driven(), node) ||
            (fit.owners[node] && retargeter.model().nodes[node].is_bone)) {
            bones.push_back(node);
        }
    }
    return bones;
}

Json hand_to_json(const Retargeter& retargeter, const HandFit& fit) {
    Json bones = Json::object();
    for (const NodeIndex node : bones_of(retargeter, fit)) {
        const auto driver = joint_of(retargeter.driven(), node);
        const auto joint = joint_of(fit.bones, node);
        const std::string& name = retargeter.model().nodes[node].name;
        bones[bones.contains(name) ? fmt::format("{}#{}", name, node) : name] = {
            {"local", to_json(retargeter.local(node).pose)},
            {"world", to_json(decompose(retargeter.world(node)).pose)},
            {"joint", joint ? Json(joint_names[*joint]) : Json()},
            {"driven", driver.has_value()},
            {"held", driver && retargeter.is_held(*driver)}};
    }
    return {{"state", pose_state_names[retargeter.state()]}, {"bones", bones}};
}

void print_hand(const Retargeter& retargeter, const HandFit& fit) {
    fmt::print("\n{} hand: {}\n{:34} {:>26}  {:>31}\n", side_titles[fit.side], pose_state_names[retargeter.state()],
               "bone", "world position (m)", "world rotation (x y z w)");
    for (const NodeIndex node : bones_of(retargeter, fit)) {
        const auto [at, q] = decompose(retargeter.world(node)).pose;
        const auto driver = joint_of(retargeter.driven(), node);
        fmt::print("{:34} {:8.4f} {:8.4f} {:8.4f}  {:7.4f} {:7.4f} {:7.4f} {:7.4f}{}\n",
                   printable(retargeter.model().nodes[node].name), at.x, at.y, at.z, q.x, q.y, q.z, q.w,
                   !driver                       ? "  not driven"
                   : retargeter.is_held(*driver) ? "  held: invalid joint, no prediction of the engine"
                                                 : "");
    }
}

/// A file that cannot seek is played, which takes less than storing it first.
void show_the_moment(const PoseOptions& options, std::span<const Side> sides, Inspection& inspection) {
    const Time time = from_seconds(options.at);
    if (format_of(options.recording).open == nullptr) {
        const auto reader = open_reader(options.recording, options.import);
        const Frame* frame = nullptr;
        for (ProgressLine progress{"Reading"}; (frame = reader->next()) != nullptr && frame->time <= time;
             progress.show(100 * reader->progress(), "%")) {
            inspection.add(*frame);
        }
        tell_inferences(options.recording, *reader);
        warn_of_damage(options.recording, *reader);
        return;
    }
    const auto recording = open_recording(options.recording, options.import);
    Cursor cursor{recording};
    cursor.seek(time);
    const Moment moment{frames_to_replay(cursor, sides)};
    inspection.restart(moment);
    // A cursor passes over damage without a word, and a reader lists it.
    const auto reader = read_range(recording, moment.frames.front().time, time);
    while (reader->next() != nullptr) {
    }
    warn_of_damage(options.recording, *reader);
}

} // namespace

int pose(const PoseOptions& options) {
    const auto loaded = std::make_shared<const LoadedModel>(read_model(options));
    if (loaded->mapping.bones == BoneMaps{}) {
        fail("{}: no hand was found in the model; pass a bone map with --map", to_utf8(options.model));
    }
    Inspection inspection{{.tools = {.update = options.update}}, {{loaded, loaded}}};
    std::vector<Side> sides;
    std::ranges::copy_if(both_sides, std::back_inserter(sides),
                         [&](Side side) { return inspection.retargeter(side, options.method) != nullptr; });
    show_the_moment(options, sides, inspection);
    const Time shown = inspection.frame().time;
    const Origin origin = inspection.frame().origin;
    if (options.json) {
        Json report{{"time_s", to_seconds(shown)},
                    {"retarget", retarget_method_names[options.method]},
                    {"update", update_mode_names[options.update]},
                    {"origin", origin_names[origin]}};
        for (const Side side : sides) {
            report["hands"][side_names[side]] =
                hand_to_json(*inspection.retargeter(side, options.method), inspection.fit(side, options.method));
        }
        print_json(report);
        return exit_fine;
    }
    fmt::print("The {}frame at {:.3f} s, {} retargeter, {} update\n",
               origin == Origin::simulator ? "simulated "
               : origin == Origin::replay  ? "replayed "
                                           : "",
               to_seconds(shown), retarget_method_names[options.method], update_mode_names[options.update]);
    for (const Side side : sides) {
        print_hand(*inspection.retargeter(side, options.method), inspection.fit(side, options.method));
    }
    return exit_fine;
}

} // namespace handscope::cli
