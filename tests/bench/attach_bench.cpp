// What the layer adds to a locate call with velocities, in CPU time of the calling thread.
//   attach_bench            on a runtime that does nothing, against three copies of a frame
//   attach_bench --runtime  also on the active OpenXR runtime, which must offer headless sessions

#include "core/sim/simulator.hpp"
#include "tests/support/layered.hpp"

#include <benchmark/benchmark.h>

#include <ctime>

namespace {

std::atomic<std::size_t>& allocations() {
    static std::atomic<std::size_t> count;
    return count;
}

} // namespace

// NOLINTBEGIN(cppcoreguidelines-owning-memory, readability-inconsistent-declaration-parameter-name)
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations();
    return std::malloc(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(cppcoreguidelines-owning-memory, readability-inconsistent-declaration-parameter-name)

namespace handscope::test {
namespace {

constexpr int batch = 400;

double cpu_ns() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e9 + static_cast<double>(now.tv_nsec);
}

template <class Work>
double time_one(Work work) {
    const double start = cpu_ns();
    for (int call = 0; call < batch; ++call) {
        work(call);
    }
    return (cpu_ns() - start) / batch;
}

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

struct Costs {
    double direct = 0;
    double added = 0;
    std::size_t allocations = 0;
};

/// Batches with and without the layer take turns, so that both meet the same machine.
Costs measure(const Beneath& beneath, layer::Channel& channel, int rounds, XrReferenceSpaceType space) {
    const LayeredGame game{beneath, space};
    layer::HandData hand{};
    const auto time_calls = [&](PFN_xrLocateHandJointsEXT function) {
        return time_one([&](int call) {
            xr::check(game.locate(function, both_sides[call % 2], 1'000'000'000 + call / 2 * 11'111'111LL, hand),
                      "locating");
        });
    };
    std::vector<double> direct;
    std::vector<double> added;
    std::size_t allocated = 0;
    for (int round = 0; round < rounds; ++round) {
        direct.push_back(time_calls(game.direct));
        const std::size_t before = allocations();
        const double layered = time_calls(game.through_layer);
        allocated += allocations() - before;
        added.push_back(layered - direct.back());
        int passed_on = 0;
        channel.samples.drain(
            [&](const layer::Sample& sample) { passed_on += sample.hand.is_active != XR_FALSE ? 1 : 0; });
        if (passed_on != batch) {
            fail("the layer passed on {} active hands of {}", passed_on, batch);
        }
    }
    return {median(direct), median(added), allocated};
}

double three_copies() {
    std::array<Frame, 4> frames{still_hands(shapes::open())};
    std::vector<double> times(500);
    for (double& time : times) {
        time = time_one([&](int) {
            for (std::size_t copy = 1; copy < frames.size(); ++copy) {
                frames[copy] = frames[0];
                benchmark::DoNotOptimize(frames);
            }
        });
    }
    return median(times);
}

void run(bool uses_runtime) {
    const double copies = three_copies();
    fmt::print("three copies of a frame: {:.0f} ns\n", copies);
    const auto print = [&](const char* name, const Costs& costs) {
        fmt::print("{}: adds {:.0f} ns, {:.2f} of three copies, with {} allocations\n", name, costs.added,
                   costs.added / copies, costs.allocations);
    };
    {
        const OpenChannel channel;
        const Costs alone = measure(idle_runtime(), *channel, 500, XR_REFERENCE_SPACE_TYPE_STAGE);
        print("watch", alone);
        if (uses_runtime) {
            const Beneath loader{xrGetInstanceProcAddr,
                                 [](auto info, auto, auto instance) { return xrCreateInstance(info, instance); }};
            const Costs real = measure(loader, *channel, 100, XR_REFERENCE_SPACE_TYPE_STAGE);
            fmt::print("runtime: a call takes {:.0f} ns; the layer adds {:.0f} ns, {:.2f}%\n", real.direct, real.added,
                       100 * real.added / real.direct);
        }
    }
    const OpenChannel channel{layer::replay_variable};
    layer::Cue cue{layer::Cue::always, layer::Cue::forever, {XR_REFERENCE_SPACE_TYPE_STAGE, layer::to_xr(Pose{})}};
    cue.hands[Side::left].is_active = cue.hands[Side::right].is_active = XR_TRUE;
    channel->tape.replace_all(cue);
    print("replay", measure(idle_runtime(), *channel, 200, XR_REFERENCE_SPACE_TYPE_STAGE));
    print("replay into another space", measure(idle_runtime(), *channel, 200, XR_REFERENCE_SPACE_TYPE_VIEW));
}

} // namespace
} // namespace handscope::test

int main(int argc, char** argv) {
    try {
        handscope::test::run(argc > 1 && std::string_view{argv[1]} == "--runtime");
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
