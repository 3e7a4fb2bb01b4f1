#include "app/cli/commands.hpp"
#include "app/cli/output.hpp"
#include "app/headset/loader_log.hpp"
#include "app/headset/vulkan_graphics.hpp"
#include "app/platform/system.hpp"
#include "core/base/clock.hpp"
#include "core/recording/recorder.hpp"
#include "core/sim/simulator.hpp"
#include "core/xr/ladder.hpp"
#include "core/xr/live_source.hpp"
#include "core/xr/patience.hpp"

namespace handscope::cli {

namespace {

using namespace std::chrono_literals;

/// Writes frames until the length is reached.
struct TakeInProgress {
    Recorder recorder;
    Time length;
    std::optional<Time> first;
    bool has_a_hand = false;
    bool is_complete = false;

    void add(const Frame& frame) {
        first = first.value_or(frame.time);
        is_complete = (frame.time - *first >= length && recorder.frames() > 0) || recorder.failure();
        if (!is_complete) {
            recorder.add(frame);
            has_a_hand = has_a_hand || std::ranges::any_of(frame.hands, &Hand::active);
        }
    }
};

void record_simulator(TakeInProgress& take) {
    const Simulator simulator;
    take.recorder.set_details({simulator_facts()});
    ProgressLine progress{"Simulating:"};
    for (std::int64_t index = 0; !take.is_complete && !platform::stop_requested(); ++index) {
        take.add(simulator.frame(index));
        progress.show(to_seconds(take.recorder.duration()), " s");
    }
}

/// Returns what went wrong along the way.
std::vector<std::string> record_live(TakeInProgress& take, xr::LiveSource& live, Time patience) {
    ProgressLine progress{"Recording (Ctrl+C stops):"};
    std::vector<std::string> warnings;
    const auto started = Clock::now();
    std::optional<Clock::time_point> began;
    xr::Status status;
    Frame latest;
    // The clock ends the take if the runtime goes away and no more frames come.
    while (!take.is_complete && !(began && (platform::stop_requested() || Clock::now() - *began - 1s > take.length))) {
        std::this_thread::sleep_for(10ms);
        live.read_status(status);
        live.advance({}, [&](const Frame& frame) {
            if (began || (status.running && !status.failure)) {
                if (!began) {
                    began = Clock::now();
                    take.recorder.set_details({xr::recording_facts(status, frame)});
                }
                take.add(frame);
                if (std::ranges::any_of(frame.hands, &Hand::active)) {
                    latest = frame;
                }
            }
        });
        if (!began && (platform::stop_requested() || xr::should_give_up(status, Clock::now() - started, patience))) {
            const xr::StepResult blocked = xr::climb_ladder(status, {}, {}).back();
            fail("cannot record: the step \"{}\" fails: {}. {}", xr::step_names[blocked.step], blocked.detail,
                 blocked.remedy);
        }
        if (!status.interruption.empty() && !std::ranges::contains(warnings, status.interruption)) {
            warnings.push_back(status.interruption);
        }
        take.is_complete = take.is_complete || status.awaits_user || status.is_stuck;
        progress.show(to_seconds(take.recorder.duration()), " s");
    }
    if (status.running) {
        take.recorder.set_details({xr::recording_facts(status, latest)});
    }
    if (const std::size_t dropped = live.status().dropped_frames; dropped > 0) {
        warnings.push_back(fmt::format("{} frames were dropped, because the disk could not keep up", dropped));
    }
    return warnings;
}

} // namespace

int record(const RecordOptions& options) {
    // From here on Ctrl+C or a hang-up ends the take, and not the process.
    platform::catch_stop_signals();
    const bool is_simulated = options.source == SourceChoice::sim;
    TakeInProgress take{{options.out, Overwrite{options.force}},
                        options.seconds ? from_seconds(*options.seconds)
                        : is_simulated  ? Simulator::cycle
                                        : Time::max()};
    std::vector<std::string> warnings;
    // Kept until the take is finished, because the runtime may be slow to let go.
    std::optional<xr::LiveSource> live;
    if (is_simulated) {
        record_simulator(take);
    } else {
        warnings = record_live(take, live.emplace(vulkan_graphics(nullptr), false, read_loader_log),
                               from_seconds(options.wait));
    }
    take.recorder.finish();
    if (!take.has_a_hand) {
        warnings.emplace_back("no hand was active at any time; handscope doctor says why");
    }
    if (options.json) {
        print_json({{"output", to_utf8(options.out)},
                    {"origin", origin_names[is_simulated ? Origin::simulator : Origin::openxr]},
                    {"frames", take.recorder.frames()},
                    {"duration_s", to_seconds(take.recorder.duration())},
                    {"warnings", warnings}});
        return exit_fine;
    }
    fmt::print("Wrote {} {} frames, {:.2f} s, to {}\n", take.recorder.frames(), is_simulated ? "simulated" : "live",
               to_seconds(take.recorder.duration()), to_utf8(options.out));
    std::ranges::for_each(warnings, warn);
    return exit_fine;
}

} // namespace handscope::cli
