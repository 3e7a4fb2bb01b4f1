#include "app/workspace/state_log.hpp"

#include "core/pinch/pinch_log.hpp"

namespace handscope {

namespace {

void log_timeline(EventLog& log, const Workspace& workspace) {
    const Sources& sources = workspace.sources();
    const Playhead& playhead = workspace.playhead();
    const Details& details = playhead.details();
    log.state("source", fmt::format("{}{}", source_kind_names[sources.kind()], playhead.is_paused() ? ", paused" : ""));
    if (playhead.is_paused()) {
        log.state("position", fmt::format("{:.3f}", to_seconds(playhead.position())));
    }
    const auto selection = playhead.playback().selection;
    log.state("selection",
              selection ? fmt::format("{:.2f} {:.2f}", to_seconds(selection->start), to_seconds(selection->end)) : "");
    log.state("recording to", sources.recorded() != nullptr ? to_utf8(sources.recorded()->recorder_path) : "");
    log.state("markers", std::to_string(details.markers.size()));
    log.state("labels", details.labels ? std::to_string(details.labels->pinches.size()) : "");
}

void log_session(EventLog& log, const LiveHands& live) {
    const xr::Status* runtime = live.runtime();
    log.state("session", xr::session_state_names[live.session_state()]);
    log.state("sessions started", std::to_string(runtime != nullptr ? runtime->sessions_started : 0));
    log.state("interruption", runtime != nullptr ? runtime->interruption : "");
}

void log_lab(EventLog& log, const PinchLab& lab) {
    const PinchSettings& pinch = lab.setup.settings();
    const Calibration* calibration = lab.calibrator.calibration();
    log.state("thresholds", fmt::format("{} {:g} {:g}{}", metric_names[pinch.metric], pinch.thresholds.enter,
                                        pinch.thresholds.release, pinch.rearm ? " rearm" : ""));
    log.state("prompt", calibration != nullptr ? gesture_titles[calibration->prompt().gesture] : "");
    log.state("mistakes", lab.search.score() ? std::to_string(lab.search.score()->mistakes.size()) : "");
    std::string recommended;
    if (const SearchResult* result = lab.search.result()) {
        const Tuning& tuning = result->tuning;
        recommended =
            fmt::format("{:g} {:g} from {}, confidence {}", tuning.settings.thresholds.enter,
                        tuning.settings.thresholds.release, tuning.pinches, confidence_names[tuning.confidence]);
    }
    log.state("recommended", recommended);
}

void log_rigging(EventLog& log, const Workspace& workspace) {
    const Tools& tools = workspace.settings().tools;
    const Selection& chosen = workspace.settings().selection;
    const LoadedModel& model = workspace.chosen_model();
    const auto bone = chosen.joint ? model.mapping.bones[chosen.side][*chosen.joint] : std::nullopt;
    log.state("retarget", fmt::format("{} {}", retarget_method_names[tools.method], update_mode_names[tools.update]));
    log.state("model", model.title());
    log.state("chosen",
              fmt::format("{} {} = {}", side_names[chosen.side], chosen.joint ? joint_names[*chosen.joint] : "none",
                          bone ? printable(model.model().nodes[*bone].name) : "none"));
}

} // namespace

void log_state(EventLog& log, const Workspace& workspace) {
    if (log.is_enabled()) {
        log_timeline(log, workspace);
        log_session(log, workspace.sources().live());
        log_lab(log, workspace.lab());
        log_rigging(log, workspace);
    }
}

void log_live_frame(EventLog& log, const Workspace& workspace) {
    if (!log.is_enabled() || !workspace.playhead().shows(workspace.sources().live_feed())) {
        return;
    }
    const Inspection& inspection = workspace.inspection();
    for (const Side side : both_sides) {
        const PinchState& pinch = inspection.pinch(side);
        log.state(fmt::format("{} hand", side_names[side]), hand_state_names[state_of(inspection.frame().hands[side])]);
        if (pinch.event != PinchEvent::none) {
            log.event(fmt::format("{} pinch", side_names[side]),
                      pinch.held ? fmt::format("press {}", pinch.presses)
                                 : fmt::format("ended by {}", pinch_end_names[cause_of_end(pinch)]));
        }
    }
}

} // namespace handscope
