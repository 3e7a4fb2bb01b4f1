#include "app/cli/input.hpp"
#include "app/cli/output.hpp"
#include "app/headset/loader_log.hpp"
#include "app/headset/vulkan_graphics.hpp"
#include "core/base/clock.hpp"
#include "core/xr/live_source.hpp"
#include "core/xr/patience.hpp"

namespace handscope::cli {

using namespace std::chrono_literals;

int doctor(const DoctorOptions& options) {
    const xr::StepResult model = options.model.empty()
                                     ? model_step(built_in_hand(Side::right))
                                     : model_step(read_model({.model = options.model, .assets = options.assets}));
    xr::LiveSource live{vulkan_graphics(nullptr), false, read_loader_log};
    const auto started = Clock::now();
    const Time patience = from_seconds(options.wait);
    xr::Status status;
    Frame latest;
    std::vector<xr::StepResult> ladder;
    for (ProgressLine progress{"Waiting for focus and a hand:"};; std::this_thread::sleep_for(10ms)) {
        live.advance({}, [&](const Frame& frame) { latest = frame; });
        status = live.status();
        ladder = xr::climb_ladder(status, latest, model);
        const Time waited = Clock::now() - started;
        const bool is_timed = status.timing.samples_per_second > 0;
        if (xr::should_give_up(status, waited, patience) || (ladder.back().step == xr::Step::model && is_timed)) {
            break;
        }
        progress.show(to_seconds(waited), " s");
    }
    if (options.json) {
        Json steps = Json::array();
        for (const xr::StepResult& result : ladder) {
            steps.push_back({{"name", xr::step_names[result.step]},
                             {"ok", result.ok},
                             {"detail", result.detail},
                             {"remedy", result.remedy}});
        }
        print_json(
            {{"runtime", status.runtime},
             {"steps", steps},
             {"runtime_version", status.runtime_version},
             {"system", status.system},
             {"session", status.state != xr::SessionState::none ? Json(xr::session_kind_names[status.kind]) : Json()},
             {"space", space_names[status.space]},
             {"extensions", status.offered_extensions},
             {"enabled_extensions", status.enabled_extensions},
             {"layers", status.layers},
             {"notes", status.notes},
             {"sample_rate_hz", status.timing.samples_per_second},
             {"frame_time_ms", {{"mean", status.timing.mean_work_ms}, {"longest", status.timing.longest_work_ms}}}});
    } else {
        fmt::print("{}", xr::diagnosis_text(ladder, status, latest));
    }
    return ladder.back().ok ? exit_fine : exit_finding;
}

} // namespace handscope::cli
