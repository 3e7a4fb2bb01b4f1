#include "app/attach/status.hpp"

#include "core/base/text.hpp"

namespace handscope::attach {

namespace {

using layer::Call;

constexpr auto all_calls = enumerators<Call>();

std::string text_of(const layer::Facts::Name& name) {
    return printable(std::string_view{name.begin(), std::ranges::find(name, '\0')});
}

InstanceUse read_facts(const layer::Facts& facts) {
    const std::int32_t state = facts.session_state;
    const XrVersion version = facts.runtime_version;
    InstanceUse instance{
        .application = text_of(facts.application),
        .engine = text_of(facts.engine),
        .runtime = text_of(facts.runtime),
        .runtime_version =
            fmt::format("{}.{}.{}", XR_VERSION_MAJOR(version), XR_VERSION_MINOR(version), XR_VERSION_PATCH(version)),
        .offers_hands = facts.offers_hands,
        .enabled_hands = facts.enabled_hands != 0,
        .asked_for_hand_functions = facts.asked_for_hand_functions != 0,
        .state = static_cast<xr::SessionState>(state > 0 && state <= XR_SESSION_STATE_EXITING ? state : 0),
        .is_running = facts.is_running != 0,
        .was_focused = facts.was_focused != 0,
        .is_destroyed = facts.is_destroyed != 0};
    if (facts.has_system != 0) {
        instance.system = text_of(facts.system);
        instance.supports_hands = facts.supports_hands;
    }
    for (const Side side : both_sides) {
        instance.had_tracker[side] = facts.had_tracker[side] != 0;
    }
    for (const Call call : all_calls) {
        const layer::Tally& tally = facts.tallies[call];
        // Against the order of writing, so that there are never more failures than calls.
        const std::uint64_t failures = tally.failures;
        const std::uint64_t last_failed = tally.last_failed_call;
        const std::uint64_t calls = tally.calls;
        instance.calls[call] = {calls, failures, static_cast<XrResult>(std::min(tally.last_error.load(), 0)),
                                failures > 0 && calls - last_failed < (call == Call::locate ? 2U : 1U)};
    }
    return instance;
}

/// Engines often make a bare instance first, only to ask what the runtime offers.
auto progress(const layer::Facts& facts) {
    return std::tuple{facts.number != 0, facts.tallies[Call::create_session].calls > 0, facts.enabled_hands != 0,
                      facts.number.load()};
}

} // namespace

std::optional<InstanceUse> read_instance_use(const layer::Channel& channel, std::optional<std::uint32_t> followed) {
    const layer::Facts& facts = *std::ranges::max_element(channel.facts, {}, [&](const layer::Facts& candidate) {
        return std::pair{followed == candidate.number.load(), progress(candidate)};
    });
    return facts.number != 0 ? std::optional{read_facts(facts)} : std::nullopt;
}

std::string describe_failures(const InstanceUse& instance, Call call) {
    const CallRecord& record = instance.calls[call];
    if (record.failures == 0) {
        return {};
    }
    const std::string failure = xr::CallFailed{std::string{layer::call_names[call]}.c_str(), record.last_error}.what();
    return record.calls > 1 ? fmt::format("{} ({} of {} calls)", failure, record.failures, record.calls) : failure;
}

std::vector<std::pair<std::string, std::string>> describe(const Status& status) {
    std::vector<std::pair<std::string, std::string>> facts;
    const auto add = [&](const char* label, const std::string& value) {
        if (!value.empty()) {
            facts.emplace_back(label, printable(value));
        }
    };
    add("Program", fmt::format("{}, {}", status.program, status.ending ? status.ending->text : "running"));
    add("Hands", status.replay.empty() ? "live, from the runtime" : "replayed from " + status.replay);
    add("Layer above ours", status.layer_above ? status.layer_above->name : "");
    if (const auto& instance = status.instance) {
        add("Application", instance->application);
        add("Engine", instance->engine);
        add("Runtime", instance->runtime.empty() ? "" : instance->runtime + " " + instance->runtime_version);
        add("System", instance->system.value_or(""));
        add("Session", status.is_over() ? "" : std::string{xr::session_state_names[instance->state]});
        add("Space", status.space);
        add("Locate calls", std::to_string(instance->calls[Call::locate].calls));
        add("Frames", std::to_string(status.frames));
        add("Dropped samples", std::to_string(status.dropped_samples));
        for (const Call call : all_calls) {
            add("Failed", describe_failures(*instance, call));
        }
    }
    return facts;
}

Facts recording_facts(const Status& status) {
    Facts facts{{key_of(Fact::source), status.replay.empty() ? "another program" : "a replay into another program"},
                {key_of(Fact::program), status.program},
                {key_of(Fact::replay_of), status.replay},
                {key_of(Fact::space), status.space},
                {key_of(Fact::dropped_samples), std::to_string(status.dropped_samples)}};
    if (const auto& instance = status.instance) {
        facts.insert({{key_of(Fact::application), instance->application},
                      {key_of(Fact::engine), instance->engine},
                      {key_of(Fact::runtime), instance->runtime + " " + instance->runtime_version},
                      {key_of(Fact::system), instance->system.value_or("")}});
    }
    std::erase_if(facts, [](const auto& fact) { return fact.second.empty(); });
    return facts;
}

std::vector<std::string> warnings(const Status& status) {
    std::vector<std::string> lines;
    const auto add = [&](std::uint64_t count, std::string_view what) {
        if (count > 0) {
            lines.push_back(fmt::format("{} {}", count, what));
        }
    };
    if (!status.problem.empty()) {
        lines.push_back(status.problem);
    }
    add(status.dropped_samples, "samples were dropped, because the inspector fell behind the program");
    add(status.unshown_frames, "frames were not shown, because the window fell behind");
    add(status.missed_replay_calls, "locate calls got inactive hands, because the replay fell behind the program");
    add(status.other_samples, "samples in a second space or instance were left out");
    add(status.retimed_frames, "frames were asked for out of the order of time, and are placed in the order of asking");
    return lines;
}

} // namespace handscope::attach
