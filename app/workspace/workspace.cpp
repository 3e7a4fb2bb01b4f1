#include "app/workspace/workspace.hpp"

#include "app/headset/vulkan_graphics.hpp"
#include "core/base/text.hpp"
#include "core/pinch/pinch_log.hpp"

namespace handscope {

using namespace std::chrono_literals;

Workspace::Workspace(bool headset_view, bool verbose)
    : log_{verbose}, sources_{[this, headset_view] {
                                  auto live = std::make_unique<xr::LiveSource>(vulkan_graphics(headset_), headset_view);
                                  live->request(settings_.tracking);
                                  return live;
                              },
                              [this](const Frame& frame) { take_frame(frame); },
                              [this] {
                                  inspection_ = {settings_, shelf_.models()};
                                  history_ = {};
                              }} {
    headset_->snapshot.exchange(std::make_shared<HeadsetSnapshot>(settings_, shelf_.models()));
}

void Workspace::advance(Time elapsed) {
    since_file_check_ += elapsed;
    if (since_file_check_ > 400ms && !jobs_.is_busy()) {
        since_file_check_ = {};
        if (const auto changed = shelf_.find_changed_file()) {
            load_model(changed->path, changed);
        }
    }
    attempt([&] { jobs_.poll(); });
    sources_.advance(elapsed);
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
            settings_.bone =
                settings_.joint ? chosen_model().mapping.bones[settings_.side][*settings_.joint] : std::nullopt;
        }
    }
    const bool changes_pinches = settings_.pinch != before.pinch;
    const bool changes_metric = settings_.pinch.metric != before.pinch.metric;
    inspection_.configure(settings_, shelf_.models());
    if (changes_pinches && !sources_.replay() && changes_metric) {
        history_ = {};
    }
    sources_.wiggle().choose(settings_.side, settings_.joint.value_or(Joint::wrist));
    if (sources_.live() != nullptr) {
        sources_.live()->request(settings_.tracking);
    }
    headset_->snapshot.exchange(std::make_shared<HeadsetSnapshot>(settings_, shelf_.models()));
}

void Workspace::take_frame(const Frame& frame) {
    inspection_.add(frame);
    history_.add(inspection_);
    for (const Side side : both_sides) {
        if (!log_.is_enabled() || sources_.kind() != SourceKind::live) {
            break;
        }
        const PinchState& pinch = inspection_.pinch(side);
        log_.state(fmt::format("{} hand", side_names[side]), hand_state_names[state_of(frame.hands[side])]);
        if (pinch.event != PinchEvent::none) {
            log_.event(fmt::format("{} pinch", side_names[side]),
                       pinch.held ? fmt::format("press {}", pinch.presses)
                                  : fmt::format("ended by {}", pinch_end_names[cause_of_end(pinch)]));
        }
    }
}

void Workspace::handle(const intent::Change& change) {
    validate(change.settings.pinch);
    settings_ = change.settings;
}

void Workspace::handle(const intent::ChooseJoint& choice) {
    settings_.side = choice.side;
    settings_.joint = choice.joint;
    settings_.bone = choice.joint ? chosen_model().mapping.bones[choice.side][*choice.joint] : std::nullopt;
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
        settings_.bone = settings_.joint ? remap.bones[settings_.side][*settings_.joint] : settings_.bone;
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
    return xr::climb_ladder(sources_.live_status(), sources_.latest_live_frame(), model_rung(chosen_model()));
}

bool Workspace::is_moving() const {
    const bool has_fading_message = !std::ranges::all_of(messages_, &Message::is_error);
    return !sources_.is_paused() || jobs_.is_busy() || has_fading_message || sources_.live_status().running;
}

void Workspace::log_state() {
    if (!log_.is_enabled()) {
        return;
    }
    const xr::Status& status = sources_.live_status();
    const auto [enter, release] = settings_.pinch.thresholds;
    const auto bone = settings_.joint ? chosen_model().mapping.bones[settings_.side][*settings_.joint] : std::nullopt;
    log_.state("source",
               fmt::format("{}{}", source_kind_names[sources_.kind()], sources_.is_paused() ? ", paused" : ""));
    log_.state("session", xr::session_state_names[status.state]);
    log_.state("sessions started", std::to_string(status.sessions_started));
    log_.state("interruption", status.interruption);
    log_.state("thresholds", fmt::format("{} {:g} {:g}{}", metric_names[settings_.pinch.metric], enter, release,
                                         settings_.pinch.rearm ? " rearm" : ""));
    log_.state("retarget",
               fmt::format("{} {}", retarget_method_names[settings_.method], update_mode_names[settings_.update]));
    log_.state("model", chosen_model().title());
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
