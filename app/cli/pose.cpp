#include "app/cli/commands.hpp"
#include "app/cli/input.hpp"
#include "app/cli/output.hpp"
#include "core/base/text.hpp"
#include "core/recording/hands_file.hpp"
#include "core/rig/engine_rules.hpp"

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

/// The engine goes by names alone, so it also drives a hand whose shape is the other side's.
Rig rig_for(const LoadedModel& loaded, Side side, RetargetMethod method) {
    if (loaded.rig.hands[side] || method != RetargetMethod::engine) {
        return loaded.rig;
    }
    BoneMaps named;
    named[side] = engine::find_bones(loaded.model(), engine::imported_names(loaded.model()), side);
    return make_rig(loaded.rig.model, named);
}

/// A retargeter remembers nothing from before a frame in which its whole hand is valid, so a file that can
/// seek is read only from there.
std::unique_ptr<FrameReader> frames_that_matter(const PoseOptions& options, std::vector<Side> sides) {
    if (!is_hands_file(options.recording)) {
        return open_reader(options.recording, options.import);
    }
    const auto recording = open_recording(options.recording, options.import);
    Cursor cursor{recording};
    cursor.seek(from_seconds(options.at));
    const auto is_whole = [&](Side side) {
        const Hand& hand = cursor.frame().hands[side];
        return hand.active && std::ranges::all_of(
                                  hand.joints, [](const JointSample& joint) { return joint.valid_pose().has_value(); });
    };
    do {
        std::erase_if(sides, is_whole);
    } while (!sides.empty() && cursor.previous());
    return read_range(recording, cursor.frame().time);
}

} // namespace

int pose(const PoseOptions& options) {
    const LoadedModel loaded = read_model(options);
    if (loaded.mapping.bones == BoneMaps{}) {
        fail("{}: no hand was found in the model; pass a bone map with --map", to_utf8(options.model));
    }
    std::vector<std::pair<HandFit, std::unique_ptr<Retargeter>>> hands;
    for (const Side side : both_sides) {
        if (const Rig rig = rig_for(loaded, side, options.method); rig.hands[side]) {
            hands.emplace_back(*rig.hands[side], make_retargeter(rig, side, options.method, options.update));
        }
    }
    std::vector<Side> sides;
    std::ranges::transform(hands, std::back_inserter(sides), [](const auto& hand) { return hand.first.side; });
    const auto reader = frames_that_matter(options, sides);
    Time shown{};
    Origin origin = Origin::unknown;
    const Frame* frame = nullptr;
    for (ProgressLine progress{"Reading"};
         (frame = reader->next()) != nullptr && frame->time <= from_seconds(options.at);
         progress.show(100 * reader->progress(), "%")) {
        shown = frame->time;
        origin = frame->origin;
        for (const auto& [fit, retargeter] : hands) {
            retargeter->update(frame->hands[fit.side]);
        }
    }
    warn_of_damage(options.recording, *reader);
    if (options.json) {
        Json report{{"time_s", to_seconds(shown)},
                    {"retarget", retarget_method_names[options.method]},
                    {"update", update_mode_names[options.update]},
                    {"origin", origin_names[origin]}};
        for (const auto& [fit, retargeter] : hands) {
            report["hands"][side_names[fit.side]] = hand_to_json(*retargeter, fit);
        }
        print_json(report);
        return exit_fine;
    }
    fmt::print("The {}frame at {:.3f} s, {} retargeter, {} update\n",
               origin == Origin::simulator ? "simulated "
               : origin == Origin::replay  ? "replayed "
                                           : "",
               to_seconds(shown), retarget_method_names[options.method], update_mode_names[options.update]);
    for (const auto& [fit, retargeter] : hands) {
        print_hand(*retargeter, fit);
    }
    return exit_fine;
}

} // namespace handscope::cli
