#include "app/cli/attach.hpp"

#include "app/attach/attachment.hpp"
#include "app/attach/ladder.hpp"
#include "app/cli/input.hpp"
#include "app/cli/output.hpp"
#include "app/platform/system.hpp"
#include "core/base/clock.hpp"

namespace handscope::cli {

namespace {

using namespace std::chrono_literals;

/// As a shell reports Ctrl+C. A script must not take a program whose end we did not see for a success.
constexpr int exit_interrupted = 130;

attach::Request to_request(const AttachOptions& options) {
    attach::Request request{.command = options.command,
                            .output = options.json ? attach::Output::to_stderr : attach::Output::inherited,
                            .record = options.record,
                            .overwrite = Overwrite{options.window.force}};
    if (!options.replay.empty()) {
        if (!options.record.empty()) {
            refuse_to_overwrite_input(options.replay, options.record);
        }
        ProgressLine progress{"Reading the recording:"};
        request.replay = {
            open_recording(options.replay, options.import, [&](double share) { progress.show(100 * share, "%"); }),
            to_utf8(options.replay.filename()), options.loop, options.lockstep, options.replay_space};
        warn_of_damage(options.replay, *read_range(request.replay->recording));
    }
    return request;
}

void await_end(const attach::Attachment& attachment) {
    while (!attachment.status().ending && !platform::stop_requested()) {
        std::this_thread::sleep_for(5ms);
    }
    // Ctrl+C in a terminal reaches the program too, which gets a moment to end.
    const auto deadline = Clock::now() + 1s;
    while (!attachment.status().ending && Clock::now() < deadline) {
        std::this_thread::sleep_for(5ms);
    }
}

Json to_json(const attach::Status& status, const Path& written, const std::vector<std::string>& warnings) {
    Json steps = Json::array();
    for (const xr::StepResult& result : attach::climb_ladder(status)) {
        steps.push_back({{"name", attach::step_names[result.step]},
                         {"ok", result.ok},
                         {"detail", result.detail},
                         {"remedy", result.remedy}});
    }
    const attach::InstanceUse instance = status.instance.value_or(attach::InstanceUse{});
    const auto checklist = attach::engine_checklist(status);
    return {{"program", status.program},
            {"exit_status", status.ending ? Json(status.ending->status) : Json{}},
            {"application", instance.application},
            {"engine", instance.engine},
            {"runtime", instance.runtime},
            {"origin", origin_names[status.replay.empty() ? Origin::openxr : Origin::replay]},
            {"space", status.space},
            {"steps", steps},
            {"checklist", std::vector<std::string>{checklist.begin(), checklist.end()}},
            {"locate_calls", instance.calls[layer::Call::locate].calls},
            {"failed_locate_calls", instance.calls[layer::Call::locate].failures},
            {"frames", status.frames},
            {"dropped_samples", status.dropped_samples},
            {"missed_replay_calls", status.missed_replay_calls},
            {"output", written.empty() ? Json{} : Json(to_utf8(written))},
            {"warnings", warnings}};
}

/// The text goes to stderr, because stdout is the program's.
void report(const attach::Status& status, const AttachOptions& options) {
    const Path written = status.frames > 0 ? options.record : Path{};
    std::vector<std::string> notes;
    if (written != options.record) {
        notes.push_back(
            fmt::format("{} was not written, because the program located no hand", to_utf8(options.record)));
    }
    if (!status.ending) {
        notes.push_back(status.program + " plays on without the inspector");
    }
    if (options.json) {
        notes.append_range(attach::warnings(status));
        print_json(to_json(status, written, notes));
        return;
    }
    platform::print_to_stderr("\n" + attach::diagnosis_text(attach::climb_ladder(status), status));
    if (!written.empty()) {
        platform::print_to_stderr(fmt::format("Wrote {} {} frames to {}\n", status.frames,
                                              status.replay.empty() ? "live" : "replayed", to_utf8(written)));
    }
    std::ranges::for_each(notes, warn);
}

} // namespace

int attach_to(const AttachOptions& options) {
    attach::Request request = to_request(options);
    platform::catch_stop_signals();
    attach::Attachment attachment{std::move(request)};
    if (platform::stop_requested()) {
        return exit_interrupted;
    }
    if (options.no_window) {
        attachment.start();
    } else {
        attach_window(attachment, options.window);
        if (const attach::Status status = attachment.status(); !status.ending && !platform::stop_requested()) {
            platform::print_to_stderr(fmt::format("Waiting for {} to end. Ctrl+C stops waiting.\n", status.program));
        }
    }
    await_end(attachment);
    attachment.finish();
    const attach::Status status = attachment.status();
    report(status, options);
    return status.ending ? status.ending->status : options.no_window ? exit_interrupted : exit_fine;
}

} // namespace handscope::cli
