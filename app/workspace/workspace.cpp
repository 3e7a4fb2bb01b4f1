#include "app/workspace/workspace.hpp"

#include "app/attach/ladder.hpp"
#include "app/headset/vulkan_graphics.hpp"
#include "core/base/text.hpp"
#include "core/pinch/pinch_log.hpp"

namespace handscope {

using namespace std::chrono_literals;

Workspace::Workspace(const WorkspaceOptions& options)
    : log_{options.verbose}, import_{options.import}, assets_{options.assets}, keeper_{options.keeping_folders},
      recent_files_{options.recent_files},
      sources_{{.make_live =
                    [this, headset_view = options.headset_view] {
                        auto live = std::make_unique<xr::LiveSource>(vulkan_graphics(headset_), headset_view);
                        live->request(settings_.tracking);
                        return live;
                    },
                .show = [this](const Frame& frame) { take_frame(frame); },
                .jump = [this](const Recollection& past) { inspection_.restart(past.frames, past.detectors); },
                .take_live = [this](const Frame& frame) { lab_.add_frame(frame); }},
               options.attachment} {
    headset_->snapshot.exchange(std::make_shared<HeadsetSnapshot>(settings_, shelf_.models()));
}

void Workspace::advance(Time elapsed) {
    since_file_check_ += elapsed;
    if (since_file_check_ > 400ms && !jobs_.is_busy()) {
        since_file_check_ = {};
        if (const auto changed = shelf_.find_changed_file()) {
            reload_model(changed);
        }
    }
    attempt([&] { jobs_.poll(); });
    attempt([&] { sources_.advance(elapsed); });
    attempt([&] { update_lab(); });
    attempt([&] { keeper_.poll(); });
    if (const Stream* stream = sources_.recorded(); stream != nullptr && stream->recorder->failure()) {
        apply(intent::Record{false});
    }
    for (Message& message : messages_) {
        message.time_left -= message.is_error ? Time{} : elapsed;
    }
    std::erase_if(messages_, [](const Message& message) { return message.time_left < Time{}; });
    log_state();
}

void Workspace::apply(const Intent& intent) {
    attempt([&] { std::visit([this](const auto& wish) { handle(wish); }, intent); });
}

void Workspace::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        tell(error.what(), true);
    }
    propagate();
}

void Workspace::tell(std::string text, bool is_error) {
    log_.event(is_error ? "error" : "note", text);
    std::erase_if(messages_, [&](const Message& message) { return message.text == text; });
    if (messages_.size() == 3) {
        messages_.erase(messages_.begin());
    }
    messages_.push_back({std::move(text), is_error});
}

void Workspace::propagate() {
    const Settings& before = inspection_.settings();
    if (settings_ == before && shelf_.models() == inspection_.models()) {
        return;
    }
    if (settings_.side != before.side || chosen_model().rig.model != inspection_.models()[before.side]->rig.model) {
        // Node indices mean nothing in another model.
        settings_.marked_bones.clear();
        if (settings_.bone == before.bone) {
            settings_.bone = bone_of_chosen_joint();
        }
    }
    if (shelf_.models() != inspection_.models()) {
        keep_maps();
    }
    inspection_.configure(settings_, shelf_.models());
    sources_.configure({settings_.pinch, settings_.plotted.transform([&](Quantity quantity) {
                            return JointQuantity{settings_.side, settings_.joint.value_or(Joint::index_tip), quantity,
                                                 settings_.humanoid_axes};
                        })});
    sources_.wiggle().choose(settings_.side, settings_.joint.value_or(Joint::wrist));
    if (sources_.live() != nullptr) {
        sources_.live()->request(settings_.tracking);
    }
    headset_->snapshot.exchange(std::make_shared<HeadsetSnapshot>(settings_, shelf_.models()));
}

void Workspace::take_frame(const Frame& frame) {
    inspection_.add(frame);
    if (!log_.is_enabled() || sources_.kind() != SourceKind::live || sources_.shows_the_past()) {
        return;
    }
    for (const Side side : both_sides) {
        const PinchState& pinch = inspection_.pinch(side);
        log_.state(fmt::format("{} hand", side_names[side]), hand_state_names[state_of(frame.hands[side])]);
        if (pinch.event != PinchEvent::none) {
            log_.event(fmt::format("{} pinch", side_names[side]),
                       pinch.held ? fmt::format("press {}", pinch.presses)
                                  : fmt::format("ended by {}", pinch_end_names[cause_of_end(pinch)]));
        }
    }
}

std::optional<NodeIndex> Workspace::bone_of_chosen_joint() const {
    return settings_.joint ? chosen_model().mapping.bones[settings_.side][*settings_.joint] : std::nullopt;
}

void Workspace::handle(const intent::Change& change) {
    std::ranges::for_each(change.settings.pinch, [](const PinchSettings& pinch) { validate(pinch); });
    settings_ = change.settings;
}

void Workspace::handle(const intent::ChooseJoint& choice) {
    settings_.side = choice.side;
    settings_.joint = choice.joint;
    settings_.bone = bone_of_chosen_joint();
    settings_.marked_joints = {};
    settings_.is_assigning = false;
}

void Workspace::handle(const intent::ChooseBone& choice) {
    if (std::exchange(settings_.is_assigning, false) && settings_.joint &&
        shelf_.models()[choice.side] == shelf_.models()[settings_.side]) {
        handle(intent::Remap{assign_bone(chosen_model().mapping.bones, settings_.side, *settings_.joint, choice.bone)});
    } else {
        settings_.side = choice.side;
        settings_.joint = joint_of(chosen_model().mapping.bones[choice.side], choice.bone);
    }
    settings_.bone = choice.bone;
}

void Workspace::handle(const intent::Remap& remap) {
    const auto old = shelf_.models()[settings_.side];
    if (remap.bones != old->mapping.bones) {
        shelf_.edit(old, ready_to_draw(remapped(*old, remap.bones)));
        follow_map();
    }
}

void Workspace::handle(const intent::Undo& /*undo*/) {
    shelf_.undo();
    follow_map();
}

void Workspace::handle(const intent::Redo& /*redo*/) {
    shelf_.redo();
    follow_map();
}

void Workspace::follow_map() {
    const bool is_same_model = chosen_model().rig.model == inspection_.models()[settings_.side]->rig.model;
    if (settings_.joint || !is_same_model) {
        settings_.bone = bone_of_chosen_joint();
    } else if (settings_.bone) {
        settings_.joint = joint_of(chosen_model().mapping.bones[settings_.side], *settings_.bone);
    }
}

void Workspace::handle(const intent::Dismiss& dismiss) {
    if (dismiss.message < messages_.size()) {
        messages_.erase(messages_.begin() + static_cast<std::ptrdiff_t>(dismiss.message));
    }
}

void Workspace::handle(const intent::Reconnect& /*reconnect*/) {
    if (sources_.live() != nullptr) {
        sources_.live()->reconnect();
    }
    sources_.choose(SourceKind::live);
}

void Workspace::handle(const intent::ShowBoard& show) {
    headset_->board_request = show.shown ? BoardRequest::recall : BoardRequest::hide;
}

std::vector<xr::Rung> Workspace::ladder() const {
    if (sources_.attached()) {
        return attach::climb_ladder(*sources_.attached(), model_rung(chosen_model()));
    }
    return xr::climb_ladder(sources_.live_status(), sources_.latest_live_frame(), model_rung(chosen_model()));
}

bool Workspace::is_moving() const {
    const bool has_fading_message = !std::ranges::all_of(messages_, &Message::is_error);
    return !sources_.is_paused() || is_busy() || has_fading_message || sources_.recorded() != nullptr ||
           lab_.calibration() != nullptr;
}

void Workspace::log_state() {
    if (!log_.is_enabled()) {
        return;
    }
    const xr::Status& status = sources_.live_status();
    const PinchSettings& pinch = settings_.pinch[lab_.hand().value_or(settings_.side)];
    const auto [enter, release] = pinch.thresholds;
    const auto bone = bone_of_chosen_joint();
    log_.state("source",
               fmt::format("{}{}", source_kind_names[sources_.kind()], sources_.is_paused() ? ", paused" : ""));
    if (sources_.is_paused()) {
        log_.state("position", fmt::format("{:.3f}", to_seconds(sources_.position())));
    }
    const auto selection = sources_.playback().selection;
    log_.state("selection",
               selection ? fmt::format("{:.2f} {:.2f}", to_seconds(selection->start), to_seconds(selection->end)) : "");
    log_.state("recording to", sources_.recorded() != nullptr ? to_utf8(sources_.recorded()->recorder_path) : "");
    log_.state("markers", std::to_string(sources_.details().markers.size()));
    log_.state("labels", sources_.details().labels ? std::to_string(sources_.details().labels->pinches.size()) : "");
    if (!keeper_.is_busy()) {
        log_.state("unsaved", fmt::format("{} kept, {} stranded, {} offered", keeper_.copies().size(),
                                          keeper_.stranded().size(), keeper_.offers().size()));
    }
    log_.state("session", xr::session_state_names[sources_.session_state()]);
    log_.state("sessions started", std::to_string(status.sessions_started));
    log_.state("interruption", status.interruption);
    log_.state("thresholds",
               fmt::format("{} {:g} {:g}{}", metric_names[pinch.metric], enter, release, pinch.rearm ? " rearm" : ""));
    log_lab();
    log_.state("retarget",
               fmt::format("{} {}", retarget_method_names[settings_.method], update_mode_names[settings_.update]));
    log_.state("model", chosen_model().title());
    log_.state("errors in the model",
               fmt::to_string(std::ranges::count(chosen_model().findings, Severity::error, &RigFinding::severity)));
    log_.state("models",
               fmt::format("{} | {}", shelf_.models()[Side::left]->title(), shelf_.models()[Side::right]->title()));
    log_.state("weights of", settings_.bone ? printable(chosen_model().model().nodes[*settings_.bone].name) : "");
    log_.state("chosen", fmt::format("{} {} = {}", side_names[settings_.side],
                                     settings_.joint ? joint_names[*settings_.joint] : "none",
                                     bone ? printable(chosen_model().model().nodes[*bone].name) : "none"));
}

xr::Rung model_rung(const LoadedModel& model) {
    const auto is_mapped = [](const auto& bone) { return bone.has_value(); };
    const auto count = std::max(std::ranges::count_if(model.mapping.bones[Side::left], is_mapped),
                                std::ranges::count_if(model.mapping.bones[Side::right], is_mapped));
    return {xr::Step::model, count > 0, fmt::format("{}: {} of {} joints", model.title(), count, joint_count),
            count > 0 ? "" : "No hand was found in the model. Map its bones in the Rig panel, or open another model."};
}

} // namespace handscope
