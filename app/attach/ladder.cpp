#include "app/attach/ladder.hpp"

#include "core/base/text.hpp"
#include "core/rig/diagnosis.hpp"
#include "core/xr/remedies.hpp"

namespace handscope::attach {

namespace {

using layer::Call;
using layer::Known;
using xr::Step;

constexpr const char* no_instance_remedy =
    "Start the program in its VR mode, as an OpenXR and not an OpenVR program. If a launcher hands the start to a "
    "process that is already running, as steam:// does, attach to the game itself. If the program tried and failed, "
    "the "
    "runtime or an extension that it demands is missing: handscope doctor says which are there.";

bool has_scene_checklist(const InstanceUse& instance) {
    const std::string engine = lower_case(instance.engine);
    return engine.contains("godot") || engine.contains("reckfell");
}

std::string how_to_enable(const InstanceUse& instance) {
    const std::string engine = lower_case(instance.engine);
    return std::string{
        has_scene_checklist(instance) ? scene_checklist.front()
        : engine.contains("unity")    ? "Switch on a hand tracking feature in the project's OpenXR settings."
        : engine.contains("unreal")   ? "Enable the OpenXRHandTracking plugin."
                                    : "Name XR_EXT_hand_tracking among the extensions that xrCreateInstance enables."};
}

/// Empty where the runtime is at fault and the step's usual remedy applies.
std::string remedy_for(Call call, XrResult error) {
    switch (error) {
    case XR_ERROR_TIME_INVALID:
        return "Pass the predictedDisplayTime from xrWaitFrame. A headless session may have none, and must convert the "
               "system's clock.";
    case XR_ERROR_HANDLE_INVALID:
        return "The call names a session, tracker or space that is null or already destroyed.";
    case XR_ERROR_VALIDATION_FAILURE:
        return call == Call::locate ? "Set each struct's type, and give every array room for exactly 26 joints."
                                    : "Check the call's structs. XR_APILAYER_LUNARG_core_validation names the field.";
    case XR_ERROR_SESSION_LOST:
    case XR_ERROR_INSTANCE_LOST: return "The runtime has gone. The program must destroy its handles and connect again.";
    case XR_ERROR_GRAPHICS_DEVICE_INVALID:
    case XR_ERROR_GRAPHICS_REQUIREMENTS_CALL_MISSING:
        return "Ask for the graphics requirements first, and render on the GPU that the runtime names.";
    case XR_ERROR_SESSION_NOT_READY: return "Call xrBeginSession only once xrPollEvent reports the state READY.";
    case XR_ERROR_API_VERSION_UNSUPPORTED: return "Ask for OpenXR 1.0.";
    default: return call == Call::locate ? "Restart the runtime. If this lasts, send this report to its maker." : "";
    }
}

xr::Failure hidden_by(const LayerAbove& layer, Step step) {
    return {step, fmt::format("cannot be seen: {} answers the hand calls above Handscope's layer", layer.name),
            fmt::format(
                "The program may be doing all that it should. Handscope's own window shows the hands that this layer "
                "gives. To watch the runtime's hands or to replay, switch the layer off: set {}=1 before attach.",
                layer.disabled_by)};
}

/// The first thing that the program failed to do, or that the runtime refused it.
std::optional<xr::Failure> first_failure(const Status& status, const xr::Status& runtime) {
    const auto omitted = [&](std::string_view deed) {
        return fmt::format("the program {} {}", status.is_over() ? "never" : "has not", deed);
    };
    if (!status.instance) {
        return xr::Failure{Step::runtime, omitted("created an OpenXR instance"), no_instance_remedy};
    }
    const InstanceUse& instance = *status.instance;
    const auto refusal = [&](Step step, Call call) {
        return xr::Failure{step, describe_failures(instance, call), remedy_for(call, instance.calls[call].last_error)};
    };
    const auto succeeded = [&](Call call) { return instance.calls[call].calls > instance.calls[call].failures; };
    const auto fails = [&](Call call) { return instance.calls[call].is_failing; };
    const auto lacking = [&](Step step, Call call, std::string_view deed, const char* remedy) {
        if (fails(call)) {
            return refusal(step, call);
        }
        const bool may_be_hidden = status.layer_above && step >= Step::tracker;
        return may_be_hidden ? hidden_by(*status.layer_above, step) : xr::Failure{step, omitted(deed), remedy};
    };

    if (fails(Call::create_instance)) {
        return refusal(Step::runtime, Call::create_instance);
    }
    if (status.layer_above && !instance.enabled_hands) {
        return hidden_by(*status.layer_above, Step::extension);
    }
    if (!instance.enabled_hands) {
        const bool is_missing = instance.offers_hands == Known::no;
        return xr::Failure{
            Step::extension,
            fmt::format("the program never enabled XR_EXT_hand_tracking{}{}",
                        is_missing                            ? ", which the runtime does not offer"
                        : instance.offers_hands == Known::yes ? ", which is on offer"
                                                              : "",
                        instance.asked_for_hand_functions ? "; it still asked for the extension's functions" : ""),
            is_missing ? xr::remedy_for(Step::extension, runtime) + " --replay gives the program hands on any runtime."
                       : how_to_enable(instance)};
    }
    if (!instance.system) {
        return lacking(Step::headset, Call::get_system, "asked for a headset", "The program must call xrGetSystem.");
    }
    if (status.layer_above && instance.supports_hands == Known::no) {
        return hidden_by(*status.layer_above, Step::system);
    }
    if (instance.supports_hands == Known::no) {
        return xr::Failure{Step::system, "supportsHandTracking = false"};
    }
    if (!succeeded(Call::create_session)) {
        return lacking(Step::session, Call::create_session, "created a session",
                       "The program must call xrCreateSession.");
    }
    if (!succeeded(Call::begin_session)) {
        return lacking(Step::session, Call::begin_session, "begun its session",
                       "Put the headset on. The program must poll events, and call xrBeginSession on READY.");
    }
    if (fails(Call::create_tracker) || !succeeded(Call::create_tracker)) {
        return lacking(Step::tracker, Call::create_tracker, "created a hand tracker",
                       "Call xrCreateHandTrackerEXT for each hand once the session exists.");
    }
    if (fails(Call::locate) || !succeeded(Call::locate)) {
        return lacking(Step::hand, Call::locate, "called xrLocateHandJointsEXT",
                       "Call it every frame, for each tracker, at the predicted display time.");
    }
    if (!status.is_over() && !status.is_receiving) {
        return xr::Failure{Step::hand, "the program has stopped calling xrLocateHandJointsEXT",
                           "Let the program run on, if it is loading or stands in a debugger."};
    }
    return std::nullopt;
}

xr::Status runtime_status(const Status& status) {
    xr::Status runtime{.settled = true, .takes_controller_hands = true};
    if (const auto& instance = status.instance) {
        runtime.runtime = instance->runtime;
        runtime.runtime_version = instance->runtime_version;
        runtime.system = instance->system.value_or("");
        runtime.state = status.is_over() && instance->was_focused ? xr::SessionState::focused : instance->state;
        runtime.running = status.is_over() || instance->is_running;
        runtime.locate_error = describe_failures(*instance, Call::locate);
    }
    runtime.failure = first_failure(status, runtime);
    return runtime;
}

/// The common ladder words some steps for Handscope's own session.
void reword(xr::StepResult& result, const Status& status) {
    const InstanceUse& instance = *status.instance;
    const bool is_replay = !status.replay.empty();
    if (result.step == Step::system && instance.supports_hands != Known::yes) {
        result.detail = is_replay ? "the replay supplies them" : "the runtime did not say";
    } else if (result.step == Step::session) {
        result.detail = status.is_over() ? "it ran" : xr::session_state_names[instance.state];
    } else if (result.step == Step::tracker && instance.had_tracker[Side::left] != instance.had_tracker[Side::right]) {
        result.detail = instance.had_tracker[Side::left] ? "left only" : "right only";
    } else if (result.step == Step::focus && status.is_over()) {
        result.detail = result.ok ? "the session was FOCUSED" : "the program never saw its session FOCUSED";
    } else if (result.step >= Step::hand && result.step != Step::model && !result.ok && is_replay) {
        result.remedy = "The replay gives what the recording holds. Move to a moment with a tracked hand.";
    }
}

} // namespace

std::vector<xr::StepResult> climb_ladder(const Status& status, const std::optional<xr::StepResult>& model) {
    const xr::Status runtime = runtime_status(status);
    auto ladder = xr::climb_ladder(runtime, status.is_over() ? status.best : status.latest,
                                   model.value_or(xr::StepResult{Step::model, true}));
    if (!model && ladder.back().step == Step::model) {
        ladder.pop_back();
    }
    for (xr::StepResult& result : ladder) {
        if (!runtime.failure || result.step != runtime.failure->step) {
            reword(result, status);
        }
    }
    return ladder;
}

std::span<const std::string_view> engine_checklist(const Status& status) {
    return std::span{scene_checklist}.first(
        status.instance && has_scene_checklist(*status.instance) ? scene_checklist.size() : 0);
}

std::string diagnosis_text(const std::vector<xr::StepResult>& ladder, const Status& status) {
    std::string text = xr::ladder_text(ladder, step_names);
    if (const auto checklist = engine_checklist(status); !checklist.empty()) {
        text += fmt::format("\nIf the hands still stand still in the scene:\n- {}\n", fmt::join(checklist, "\n- "));
    }
    text += '\n' + xr::facts_text(describe(status));
    for (const std::string& warning : warnings(status)) {
        text += fmt::format("Warning: {}\n", warning);
    }
    return text;
}

} // namespace handscope::attach
