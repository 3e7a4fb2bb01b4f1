// Runs live frames from the active runtime through the headset view and a stand-in for the window,
// and prints what they cost as JSON.
// usage: live_frames count|time view|headless|keepers FRAMES

#include "app/headset/vulkan_graphics.hpp"
#include "app/stage/stage.hpp"
#include "core/health/monitor.hpp"
#include "core/recording/history.hpp"
#include "core/sim/simulator.hpp"
#include "core/xr/live_source.hpp"
#include "render/canvas.hpp"
#include "tests/live/counters.hpp"

#include <fmt/ranges.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;

/// Every buffer has reached its size by then.
constexpr std::size_t warm_up_frames = 20;

/// The XR thread's CPU time from each drawn frame to the next. The driver rasterises on other threads.
using Costs = Guarded<std::vector<double>>;

class TimedPresenter final : public xr::Presenter {
public:
    TimedPresenter(std::unique_ptr<xr::Presenter> inner, Costs& costs) : inner_{std::move(inner)}, costs_{costs} {}

    const XrCompositionLayerBaseHeader* draw(const xr::DisplayFrame& frame) override {
        const double now_ms = own_cpu_ms();
        costs_.with([&](auto& costs) { costs.push_back(now_ms - std::exchange(last_ms_, now_ms)); });
        return inner_->draw(frame);
    }
    void observe(const Frame& frame) override { inner_->observe(frame); }

private:
    std::unique_ptr<xr::Presenter> inner_;
    Costs& costs_;
    double last_ms_ = 0;
};

class TimedGraphics final : public xr::Graphics {
public:
    TimedGraphics(std::unique_ptr<xr::Graphics> inner, Costs& costs) : inner_{std::move(inner)}, costs_{costs} {}

    const void* binding() const override { return inner_->binding(); }
    std::string gpu_name() const override { return inner_->gpu_name(); }
    std::unique_ptr<xr::Presenter> make_presenter(XrSession session) override {
        return std::make_unique<TimedPresenter>(inner_->make_presenter(session), costs_);
    }

private:
    std::unique_ptr<xr::Graphics> inner_;
    Costs& costs_;
};

xr::GraphicsApi timed(const xr::GraphicsApi& api, Costs& costs) {
    return {api.extensions, [create = api.create, &costs](const xr::Instance& instance, XrSystemId system) {
                return std::make_unique<TimedGraphics>(create(instance, system), costs);
            }};
}

/// Analyses and draws live frames as the window does. It sends a new board for every frame.
class Consumer {
public:
    Consumer(HeadsetLink& link, const HeadsetSnapshot& snapshot)
        : link_{link}, inspection_{snapshot.settings, snapshot.models} {
        // More images than the two threads can ever hold at once.
        for (std::vector<std::shared_ptr<const Image>> held; held.size() < 6; std::this_thread::sleep_for(1ms)) {
            if (auto image = next_board()) {
                held.push_back(std::move(image));
            }
        }
    }

    /// Returns how many of the frames had both hands active.
    std::size_t take(xr::LiveSource& live, std::size_t wanted) {
        std::size_t frames = 0;
        std::size_t tracked = 0;
        const auto add = [&](const Frame& frame) {
            inspection_.add(frame);
            ++frames;
            tracked += std::ranges::all_of(frame.hands, &Hand::active) ? 1 : 0;
        };
        while (frames < wanted) {
            std::this_thread::sleep_for(2ms);
            const std::size_t before = frames;
            live.advance({}, std::cref(add));
            live.read_status(status_);
            if (status_.failure) {
                fail("{}", status_.failure->detail);
            }
            if (frames != before) {
                show();
            }
        }
        return tracked;
    }

    const xr::Status& status() const { return status_; }

private:
    std::shared_ptr<const Image> next_board() {
        auto image = board_.collect();
        if (!board_.is_busy()) {
            board_.start({});
        }
        return image;
    }

    void show() {
        stage_.compose(inspection_, {1, 0, 0});
        window_.collect();
        if (!window_.is_busy()) {
            window_.start({&stage_.scene, {}, {{0, 0}, {64, 64}}});
        }
        if (auto image = next_board()) {
            link_.board_image.exchange(std::move(image));
        }
        link_.pointer_events.with([](auto& events) { events.clear(); });
    }

    HeadsetLink& link_;
    Inspection inspection_;
    Stage stage_;
    xr::Status status_;
    render::Gpu gpu_;
    render::ImageCanvas window_{gpu_, {64, 64}};
    render::ImageCanvas board_{gpu_, board_pixels};
};

void run(bool counts, bool headset_view, std::size_t frames) {
    Costs costs;
    const auto link = std::make_shared<HeadsetLink>();
    link->snapshot.exchange(std::make_shared<HeadsetSnapshot>(Settings{}, built_in_hands()));
    std::optional<Consumer> consumer{std::in_place, *link, *link->snapshot.get()};
    std::optional<xr::LiveSource> live{std::in_place, timed(vulkan_graphics(link), costs), headset_view};
    consumer->take(*live, warm_up_frames);

    std::vector<double> room;
    room.reserve(frames + xr::FrameQueue::capacity);
    costs.exchange(std::move(room));
    if (counts) {
        start_counting(true);
    }
    const std::size_t tracked = consumer->take(*live, frames);
    const Counts running = stop_counting();
    const bool shows_board = link->view.get().value_or(HeadsetView{}).board.has_value();
    const double period_ms = consumer->status().timing.display_period_ms;

    // The control: these must be counted.
    start_counting(false);
    const xr::Status copy = live->status();
    live.reset();
    consumer.reset();
    const Counts ending = stop_counting();
    fmt::print(R"({{"tracked_frames": {}, "shows_board": {}, "allocations": {}, "idle_waits": {}, )"
               R"("allocations_at_end": {}, "idle_waits_at_end": {}, "period_ms": {}, "cpu_ms": [{}]}})",
               tracked, shows_board, running.allocations, running.idle_waits, ending.allocations, ending.idle_waits,
               period_ms, fmt::join(costs.get(), ", "));
}

/// What is kept of live frames, once the history is full. Simulated, as that takes two minutes.
void run_keepers(std::size_t frames) {
    const Simulator simulator{{.faults = false}};
    History history;
    HealthMonitor health;
    std::int64_t next = 0;
    const auto count = [&](std::size_t more, bool trace) {
        std::size_t allocations = 0;
        for (; more > 0; --more) {
            const Frame frame = simulator.frame(next++);
            start_counting(trace);
            history.add(frame);
            health.add(frame);
            allocations += stop_counting().allocations;
        }
        return allocations;
    };
    const std::size_t filling = count((History::span / 1s + 5) * Simulator::rate_hz, false);
    fmt::print(R"({{"allocations_while_filling": {}, "allocations": {}}})", filling, count(frames, true));
}

} // namespace
} // namespace handscope::test

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): a failure should abort the run
    const std::vector<std::string> words{argv, argv + argc};
    if (words.at(2) == "keepers") {
        handscope::test::run_keepers(std::stoul(words.at(3)));
    } else {
        handscope::test::run(words.at(1) == "count", words.at(2) == "view", std::stoul(words.at(3)));
    }
}
