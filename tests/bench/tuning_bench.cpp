// Compares the sweep with running the real detector on every pair, over an hour of two simulated hands.
// The detector is timed on every hundredth pair and scaled up, unless --every-pair is given.

#include "core/tuning/tuner.hpp"
#include "tests/support/takes.hpp"
#include "tests/support/user.hpp"

#include <fmt/format.h>

#include <ctime>

namespace handscope {
namespace {

double cpu_seconds(const auto& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// False if the two disagree, or the hour misses its target.
bool compare(Time length, int stride, double least_ratio) {
    SimulatedUser user{{.noise = 2, .dropouts_per_minute = 2}, improvise(length, 1), 1};
    const auto samples = test::new_samples();
    Take take{"bench", samples};
    for (Frame frame; user.next(frame);) {
        samples->add(frame);
    }
    take.labels = user.truth();
    const PinchTrace trace = take.trace(Metric::center);
    const Grid& grid = search_grids[Metric::center];

    std::vector<ErrorMap> maps;
    const double swept = cpu_seconds([&] {
        Sweep sweep{grid, {}};
        for (const Side side : both_sides) {
            sweep.add(trace, side, take.labels->pinches);
        }
        maps = std::move(sweep).finish();
    });

    int pairs = 0;
    int tried = 0;
    int disagreements = 0;
    const double sampled = cpu_seconds([&] {
        for (int release = 1; release < grid.size; ++release) {
            for (int enter = 0; enter < release; ++enter) {
                if (pairs++ % stride == 0) {
                    const auto settings = for_both_hands({.thresholds = maps[0].thresholds({enter, release})});
                    Tally tally;
                    tally.add(score(trace, find_pinches(trace, settings), take.labels->pinches));
                    disagreements += tally.counts() == maps[0][{enter, release}] ? 0 : 1;
                    ++tried;
                }
            }
        }
    });
    const double one_pair = sampled / tried;
    const double ratio = one_pair * pairs / swept;
    fmt::print("{:g} s, {} frames, {} labels, {} pairs\n", to_seconds(length), trace.size(),
               take.labels->pinches.size(), pairs);
    fmt::print("  one step of a drag (detect and score): {:.2f} ms\n", one_pair * 1e3);
    fmt::print("  detector on every pair: {:.1f} s, from {} pairs, of which {} disagree\n", one_pair * pairs, tried,
               disagreements);
    fmt::print("  sweep: {:.1f} ms, {:.0f} times faster\n", swept * 1e3, ratio);
    fmt::print("  tune with cross-validation: {:.0f} ms\n", 1e3 * cpu_seconds([&] { test::tune(take); }));
    return disagreements == 0 && ratio >= least_ratio;
}

} // namespace
} // namespace handscope

int main(int argc, char** argv) { // NOLINT(bugprone-exception-escape): a benchmark may just terminate
    using namespace std::chrono_literals;
    const int stride = argc > 1 && std::string_view{argv[1]} == "--every-pair" ? 1 : 100;
    return handscope::compare(1min, stride, 1) && handscope::compare(1h, stride, 200) ? 0 : 1;
}
