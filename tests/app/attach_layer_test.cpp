#include "app/attach/replay.hpp"
#include "core/sim/simulator.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/layered.hpp"

#include <rapidcheck/gtest.h>

#include <thread>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;

TEST(Layer, PassesOnEverySampleWholeAndInOrderOrCountsItFromManyThreadsAndInstances) {
    constexpr int threads = 12;
    constexpr int instances_each = 5;
    constexpr int calls = 1000;
    const OpenChannel channel;
    std::atomic<int> running = threads;
    std::vector<std::jthread> games(threads);
    for (std::jthread& thread : games) {
        thread = std::jthread{[&] {
            for (int instance = 0; instance < instances_each; ++instance) {
                const LayeredGame game{idle_runtime()};
                for (XrTime time = 1; time <= calls; ++time) {
                    game.locate(both_sides[time % 2], time);
                }
            }
            --running;
        }};
    }
    std::map<std::uint32_t, XrTime> latest;
    std::uint64_t taken = 0;
    std::uint64_t wrong = 0;
    for (bool is_last = false; !is_last;) {
        is_last = running == 0;
        channel->samples.drain([&](const layer::Sample& sample) {
            const auto x = static_cast<float>(sample.time);
            const bool is_right = sample.hand.joints.front().pose.position.x == x &&
                                  sample.hand.joints.back().pose.position.x == x &&
                                  std::to_underlying(sample.subject) == sample.time % 2 &&
                                  sample.space.type == XR_REFERENCE_SPACE_TYPE_STAGE &&
                                  std::exchange(latest[sample.instance], sample.time) < sample.time;
            wrong += is_right ? 0 : 1;
            ++taken;
        });
    }
    EXPECT_EQ(wrong, 0U);
    EXPECT_GE(taken, layer::SampleQueue::lane_length);
    EXPECT_EQ(taken + channel->samples.dropped(), std::uint64_t{threads} * instances_each * calls);
    EXPECT_EQ(channel->instances, std::uint32_t{threads} * instances_each);
}

TEST(Layer, IsNotHeldUpByAWriterThatStopsHalfway) {
    const OpenChannel channel;
    const LayeredGame game{idle_runtime()};
    std::vector<XrTime> times;
    channel->samples.push([&](layer::Sample&) {
        game.locate(Side::left, 7);
        channel->samples.drain([&](const layer::Sample& sample) { times.push_back(sample.time); });
    });
    EXPECT_EQ(times, std::vector<XrTime>{7});
}

TEST(Layer, StaysOutOfAChannelOfAnotherVersionAndStillAnswers) {
    const OpenChannel channel;
    ++channel->format;
    EXPECT_EQ(LayeredGame{idle_runtime()}.locate(Side::left, 5).joints[0].pose.position.x, 5);
    EXPECT_EQ(channel->instances, 0U);
}

/// Frame N has its wrists at y = N, moving along z at 1 m/s. It is made when it is asked for.
class Numbered final : public Recording {
public:
    static constexpr Time period = 10ms;
    static constexpr std::size_t chunk_length = 100;

    explicit Numbered(std::size_t frames, std::optional<std::size_t> damaged = {})
        : frames_{frames}, damaged_{damaged} {}

    const Details& details() const override { return details_; }
    Time start() const override { return {}; }
    Time end() const override { return period * static_cast<int>(frames_ - 1); }
    std::size_t chunk_count() const override { return (frames_ + chunk_length - 1) / chunk_length; }
    std::size_t chunk_at(Time time) const override { return std::clamp(time, start(), end()) / period / chunk_length; }
    void read(std::size_t chunk, Chunk& frames) const override {
        if (chunk == damaged_) {
            throw DamagedChunk{"damaged"};
        }
        frames.clear();
        for (std::size_t index = chunk * chunk_length; index < std::min(frames_, (chunk + 1) * chunk_length); ++index) {
            Frame& frame = frames.emplace_back(period * static_cast<int>(index), true, Origin::openxr, Space::stage);
            for (Hand& hand : frame.hands) {
                hand.active = true;
                hand.joints[Joint::wrist] = {
                    {{{0, static_cast<float>(index), 2}}, fully_tracked}, {}, both_velocities, {0, 0, 1}};
            }
        }
    }

private:
    std::size_t frames_;
    std::optional<std::size_t> damaged_;
    Details details_;
};

constexpr int inactive = -1;

struct Replayed {
    explicit Replayed(std::size_t frames, attach::ReplayOptions options = {},
                      XrReferenceSpaceType space = XR_REFERENCE_SPACE_TYPE_STAGE)
        : replay{(options.recording = std::make_shared<Numbered>(frames), options), channel->tape, channel->clock},
          game{idle_runtime(), space} {}

    /// The frame that the game gets, that long after it began, when the inspector has had its turn.
    int frame_at(Time time, Side side = Side::right) {
        while (replay.feed()) {
        }
        hand = game.locate(side, (1h + time).count());
        channel->samples.drain([](const layer::Sample&) {});
        return hand.is_active != XR_FALSE ? static_cast<int>(hand.joints[1].pose.position.y) : inactive;
    }

    OpenChannel channel{layer::replay_variable};
    attach::Replay replay;
    LayeredGame game;
    layer::HandData hand{};
};

RC_GTEST_PROP(Replay, GivesTheLastFrameAtOrBeforeTheTimeSinceTheFirstCall, ()) {
    const int frames = *rc::gen::inRange(2, 60);
    const bool loops = *rc::gen::arbitrary<bool>();
    const auto steps_us = *rc::gen::container<std::vector<int>>(rc::gen::inRange(-20'000, 90'000));
    Replayed replayed{static_cast<std::size_t>(frames), {.loop = loops}};
    RC_ASSERT(replayed.frame_at({}) == 0);
    Time time{};
    for (const int step : steps_us) {
        time += std::chrono::microseconds{step};
        const auto index = static_cast<int>(std::max(time, Time{}) / Numbered::period);
        RC_ASSERT(replayed.frame_at(time) == (loops ? index % frames : index < frames ? index : inactive));
    }
}

TEST(Replay, StreamsARecordingThatIsLongerThanTheTape) {
    constexpr int frames = 3 * layer::Tape::length;
    Replayed replayed{frames};
    for (int index = 0; index < frames; index += 7) {
        ASSERT_EQ(replayed.frame_at(index * Numbered::period), index);
    }
    EXPECT_EQ(replayed.channel->missed_cues, 0U);
}

TEST(Replay, CountsTheCallsThatItDoesNotReachAndCatchesUp) {
    Replayed replayed{20'000};
    replayed.frame_at({});
    EXPECT_EQ(replayed.frame_at(150s), inactive);
    EXPECT_EQ(replayed.channel->missed_cues, 1U);
    EXPECT_EQ(replayed.frame_at(151s), 15'100);
}

TEST(Replay, TellsOfDamage) {
    const OpenChannel channel{layer::replay_variable};
    EXPECT_FALSE(attach::Replay({std::make_shared<Numbered>(300)}, channel->tape, channel->clock).has_met_damage());
    EXPECT_TRUE(attach::Replay({std::make_shared<Numbered>(300, 1)}, channel->tape, channel->clock).has_met_damage());
}

TEST(Replay, PausesSeeksChangesSpeedAndLoopsARange) {
    Replayed replayed{1000};
    attach::Replay& replay = replayed.replay;
    EXPECT_FALSE(replay.transport().has_started);
    replayed.frame_at({});
    EXPECT_EQ(replayed.frame_at(1s), 100);
    replay.pause(true);
    EXPECT_EQ(replayed.frame_at(5s), 100);
    EXPECT_EQ(replayed.hand.velocities[1].linearVelocity.z, 0);
    EXPECT_EQ(replay.transport().position, 1s);
    EXPECT_TRUE(replay.transport().has_started);
    replay.seek(500ms);
    EXPECT_EQ(replay.transport().position, 500ms);
    EXPECT_EQ(replayed.frame_at(6s), 50);
    replay.set_speed(0.5);
    replay.pause(false);
    EXPECT_EQ(replayed.frame_at(7s), 100);
    EXPECT_EQ(replayed.hand.velocities[1].linearVelocity.z, 0.5F);
    replay.set_speed(1);
    replay.set_loop(TimeSpan{200ms, 290ms});
    EXPECT_EQ(replayed.frame_at(7s + 30ms), 23);
    EXPECT_EQ(replayed.frame_at(8s + 90ms), 29);
    EXPECT_EQ(replayed.frame_at(8s + 100ms), 20);
    replay.set_loop({});
    EXPECT_EQ(replayed.frame_at(9s + 100ms), 120);
    EXPECT_EQ(replayed.frame_at(30s), inactive);
    replay.feed();
    EXPECT_TRUE(replay.transport().has_ended);
    EXPECT_EQ(replay.transport().position, 9990ms);
    replay.seek({});
    EXPECT_EQ(replayed.frame_at(30s + 10ms), 1);
    EXPECT_EQ(replayed.channel->missed_cues, 0U);
}

TEST(Replay, LetsGoOfAPausedGameWhenTheInspectorIsGone) {
    Replayed replayed{100};
    replayed.replay.pause(true);
    EXPECT_EQ(replayed.frame_at({}), 0);
    EXPECT_EQ(replayed.game.locate(Side::left, Time{1h + 5s}.count()).is_active, XR_TRUE);
    EXPECT_EQ(replayed.game.locate(Side::left, Time{1h + 12s}.count()).is_active, XR_FALSE);
}

RC_GTEST_PROP(Replay, InLockstepGivesEachFrameOnceWhateverThePace, ()) {
    const auto steps_us = *rc::gen::container<std::vector<int>>(rc::gen::inRange(2, 900'000));
    Replayed replayed{30, {.lockstep = true}};
    Time time{};
    for (int index = 0; const int step : steps_us) {
        time += std::chrono::microseconds{step};
        const int wanted = index < 30 ? index : inactive;
        RC_ASSERT(replayed.frame_at(time, Side::left) == wanted);
        RC_ASSERT(replayed.frame_at(time + 1us, Side::right) == wanted);
        RC_ASSERT(replayed.frame_at(time, Side::left) == wanted);
        ++index;
    }
}

TEST(Replay, GivesVelocitiesRelativeToAMovingSpace) {
    Replayed replayed{2, {}, XR_REFERENCE_SPACE_TYPE_VIEW};
    replayed.frame_at({});
    EXPECT_EQ(xr::from_xr(replayed.hand.joints[1].pose.position), glm::vec3(1, 0, 2));
    EXPECT_EQ(xr::from_xr(replayed.hand.velocities[1].linearVelocity), glm::vec3(2, 0, 1));
    EXPECT_EQ(xr::from_xr(replayed.hand.velocities[1].angularVelocity), glm::vec3(0, 1, 0));
    EXPECT_EQ(replayed.hand.joints[1].radius, anatomical_radius(Joint::wrist));
}

} // namespace
} // namespace handscope::test
