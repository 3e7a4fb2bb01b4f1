// Drags a threshold over an hour of labelled hands, and times all that the window's thread does in each frame:
// the detectors, the scoring, the timeline and the panels. Rasterising is left out, since a GPU would do it.

#include "app/state/runtime_hands.hpp"
#include "app/window/desktop.hpp"
#include "app/window/gui.hpp"
#include "tests/support/user.hpp"

#include <ctime>
#include <thread>

namespace handscope {
namespace {

using namespace std::chrono_literals;

double thread_milliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

void record_an_hour(const std::filesystem::path& path) {
    SimulatedUser user{{.noise = 2, .dropouts_per_minute = 2}, improvise(1h, 1), 1};
    Recorder recorder{path, Overwrite::yes, {.labels = user.truth()}};
    for (Frame frame; user.next(frame);) {
        recorder.add(frame);
    }
    recorder.finish();
}

/// Milliseconds for each frame, in rising order.
std::vector<double> drag(const std::filesystem::path& path) {
    Workspace workspace{{.live = std::make_shared<RuntimeHands>(xr::GraphicsApi{}, false)}};
    const auto settle = [&] {
        for (workspace.advance({}); workspace.is_busy(); workspace.advance({})) {
            std::this_thread::sleep_for(2ms);
        }
    };
    workspace.apply(intent::Open{path});
    workspace.apply(lab::Wake{});
    settle();
    // At the end, where the most has to be detected anew.
    workspace.apply(intent::ShowMoment{1h});
    settle();

    const render::Gpu gpu;
    const ui::Gui gui{gpu, render::ImageCanvas::format, 1};
    ui::Desktop desktop{{.panel = "pinch"}};
    const auto draw = [&] {
        workspace.advance(16ms);
        gui.set_display({1280, 720}, 0.016F);
        gui.begin_frame();
        desktop.draw(workspace);
        gui.end_frame();
    };
    // The first frames load glyphs and settle the layout.
    for (int frame = 0; frame < 5; ++frame) {
        draw();
    }
    std::vector<double> frames;
    for (int step = 1; step < 240; ++step) {
        const double start = thread_milliseconds();
        workspace.apply(lab::Configure{{.thresholds = {step / 4.0, std::max(step / 4.0 + 1, 40.0)}}});
        draw();
        frames.push_back(thread_milliseconds() - start);
    }
    fmt::print("{} labels, {} pinches at the last step\n", workspace.lab().search.score().value().labels,
               workspace.lab().search.score().value().pinches);
    std::ranges::sort(frames);
    return frames;
}

} // namespace
} // namespace handscope

int main() { // NOLINT(bugprone-exception-escape): a benchmark may just terminate
    const auto path = std::filesystem::temp_directory_path() / "handscope-drag-bench.hands";
    handscope::record_an_hour(path);
    const std::vector<double> frames = handscope::drag(path);
    std::filesystem::remove(path);
    constexpr double frame_at_60_hz = 1000.0 / 60;
    fmt::print("{} frames of a drag: median {:.1f} ms, worst {:.1f} ms, which is {:.2f} of a frame at 60 Hz\n",
               frames.size(), frames[frames.size() / 2], frames.back(), frames.back() / frame_at_60_hz);
    return frames.back() < frame_at_60_hz ? 0 : 1;
}
