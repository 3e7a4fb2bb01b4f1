#include "core/xr/ladder.hpp"

#include "core/base/text.hpp"
#include "core/xr/remedies.hpp"

#include <fmt/ranges.h>

#include <fmt/chrono.h>

namespace handscope::xr {

namespace {

std::ptrdiff_t valid_joints(const Hand& hand) {
    return std::ranges::count_if(hand.joints, [](const JointSample& joint) { return joint.valid_pose().has_value(); });
}

template <class Describe>
std::string for_both_hands(const Frame& frame, Describe describe_hand) {
    return fmt::format("left {}, right {}", describe_hand(frame.hands[Side::left]),
                       describe_hand(frame.hands[Side::right]));
}

bool is_from_controller(const Hand& hand) {
    return hand.active && hand.data_source == DataSource::controller;
}

StepResult judge_hands(const Status& status, const Frame& latest) {
    const auto counts = [&](const Hand& hand) {
        return hand.active && (status.takes_controller_hands || !is_from_controller(hand));
    };
    StepResult result{Step::hand, std::ranges::any_of(latest.hands, counts),
                      for_both_hands(latest, [](const Hand& hand) {
                          if (is_from_controller(hand)) {
                              return "made from a controller";
                          }
                          return hand.active ? "active" : "inactive";
                      })};
    if (!status.locate_error.empty()) {
        result.detail += "; " + status.locate_error;
    }
    if (!result.ok && std::ranges::any_of(latest.hands, is_from_controller)) {
        result.remedy = "No real hand is tracked. Handscope gets these through XR_EXT_hand_tracking_data_source. "
                        "Without that extension a game may get no hands at all, as on VDXR. " +
                        remedy_for(Step::hand, status);
    }
    return result;
}

StepResult judge(Step step, const Status& status, const Frame& latest) {
    const std::string_view state = session_state_names[status.state];
    switch (step) {
    case Step::runtime:
        return {step, status.settled,
                status.settled ? status.runtime + " " + status.runtime_version : "the runtime has not answered yet"};
    case Step::extension: return {step, true, "XR_EXT_hand_tracking"};
    case Step::headset: return {step, true, status.system};
    case Step::system: return {step, true, "supportsHandTracking = true"};
    case Step::session:
        return {step, status.running, fmt::format("{} session, {}", session_kind_names[status.kind], state)};
    case Step::tracker: return {step, true, "left and right"};
    case Step::focus: return {step, status.state == SessionState::focused, fmt::format("the session is {}", state)};
    case Step::hand: return judge_hands(status, latest);
    case Step::joints:
    case Step::model: break;
    }
    const auto is_whole = [](const Hand& hand) {
        return !hand.active || std::cmp_equal(valid_joints(hand), joint_count);
    };
    return {step, std::ranges::all_of(latest.hands, is_whole), for_both_hands(latest, [](const Hand& hand) {
                return hand.active ? fmt::format("{} of {}", valid_joints(hand), joint_count) : "inactive";
            })};
}

std::string listed(const std::vector<std::string>& names) {
    return names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "));
}

} // namespace

std::vector<StepResult> climb_ladder(const Status& status, const Frame& latest, const StepResult& model) {
    if (status.is_stuck) {
        return {{Step::runtime, false, fmt::format("{} hangs in closing its connection to Handscope", status.runtime),
                 "Quit the runtime, or else restart Handscope. No new connection can be made until the old one has "
                 "closed."}};
    }
    std::vector<StepResult> ladder;
    for (const Step step : enumerators<Step>()) {
        const bool is_blocked = status.failure && status.failure->step == step;
        StepResult& result =
            ladder.emplace_back(is_blocked ? StepResult{step, false, status.failure->detail, status.failure->remedy}
                                : step == Step::model ? model
                                                      : judge(step, status, latest));
        if (!result.ok) {
            if (result.remedy.empty()) {
                result.remedy = remedy_for(step, status);
            }
            break;
        }
    }
    return ladder;
}

namespace {

struct SessionLine {
    const char* label;
    /// Set for what a recording keeps.
    std::optional<Fact> fact;
    std::string text;
};

std::vector<SessionLine> session_lines(const Status& status, const Frame& latest) {
    std::vector<SessionLine> lines;
    const auto add = [&](const char* label, std::optional<Fact> fact, bool known, const std::string& value) {
        if (known) {
            lines.push_back({label, fact, printable(value)});
        }
    };
    const Timing& timing = status.timing;
    const bool has_session = status.state != SessionState::none;
    const bool is_timed = timing.samples_per_second > 0;
    add("Runtime", Fact::runtime, !status.runtime.empty(), status.runtime + " " + status.runtime_version);
    add("System", Fact::system, !status.system.empty(), status.system);
    add("Session", {}, has_session,
        fmt::format("{}, {}", session_kind_names[status.kind], session_state_names[status.state]));
    add("GPU", Fact::gpu, has_session && !status.gpu.empty(), status.gpu);
    add("Space", Fact::space, has_session, status.space == Space::stage ? "STAGE" : "LOCAL");
    add("Space changes", {}, status.space_changes > 0, std::to_string(status.space_changes));
    add("Data source", Fact::data_source, status.running,
        status.offers_data_source
            ? for_both_hands(latest, [](const Hand& hand) { return data_source_names[hand.data_source]; })
            : "unknown: the runtime does not say");
    add("Sample rate", {}, is_timed, fmt::format("{:.1f} Hz", timing.samples_per_second));
    add("Display period", Fact::display_period, is_timed && timing.display_period_ms > 0,
        fmt::format("{:.2f} ms", timing.display_period_ms));
    add("Frame time", {}, is_timed,
        fmt::format("{:.2f} ms mean, {:.2f} ms longest", timing.mean_work_ms, timing.longest_work_ms));
    add("Dropped frames", Fact::dropped_frames, status.dropped_frames > 0, std::to_string(status.dropped_frames));
    add("Interrupted", {}, !status.interruption.empty(), status.interruption);
    for (const std::string& note : status.notes) {
        add("Note", {}, true, note);
    }
    add("Layers installed", Fact::layers, !status.offered_extensions.empty(), listed(status.layers));
    add("Extensions in use", Fact::extensions, !status.runtime.empty(), listed(status.enabled_extensions));
    return lines;
}

} // namespace

std::vector<std::pair<std::string, std::string>> describe(const Status& status, const Frame& latest) {
    std::vector<std::pair<std::string, std::string>> facts;
    for (SessionLine& line : session_lines(status, latest)) {
        facts.emplace_back(line.label, std::move(line.text));
    }
    return facts;
}

Facts recording_facts(const Status& status, const Frame& latest) {
    const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
    Facts facts{{key_of(Fact::source), fmt::format("OpenXR, {}", session_kind_names[status.kind])},
                {key_of(Fact::saved), fmt::format("{:%F %T} UTC", now)}};
    for (SessionLine& line : session_lines(status, latest)) {
        if (line.fact) {
            facts[key_of(*line.fact)] = std::move(line.text);
        }
    }
    return facts;
}

std::string ladder_text(const std::vector<StepResult>& ladder, const decltype(step_names)& names) {
    std::string text;
    for (const StepResult& result : ladder) {
        text += fmt::format("{:5} {:25} {}\n", result.ok ? "ok" : "FAIL", names[result.step], printable(result.detail));
        text += result.ok ? "" : fmt::format("\nWhat to do: {}\n", result.remedy);
    }
    return text;
}

std::string facts_text(const std::vector<std::pair<std::string, std::string>>& facts) {
    std::string text;
    for (const auto& [label, value] : facts) {
        text += fmt::format("{:19} {}\n", label + ":", value);
    }
    return text;
}

std::string diagnosis_text(const std::vector<StepResult>& ladder, const Status& status, const Frame& latest) {
    std::string text = ladder_text(ladder, step_names);
    auto facts = describe(status, latest);
    if (!status.offered_extensions.empty()) {
        facts.emplace_back("Extensions offered", listed(status.offered_extensions));
        text += '\n';
    }
    return text + facts_text(facts);
}

} // namespace handscope::xr
