#include "app/inspection/inspection.hpp"
#include "core/sim/simulator.hpp"
#include "tests/support/fixtures.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;

/// A playhead on the simulator, with an inspection as its viewer.
struct Screen {
    explicit Screen(const Settings& settings = {}, HandModels models = built_in_hands())
        : inspection{settings, std::move(models)} {}

    void open(std::shared_ptr<const Recording> recording) {
        playhead.play(file.emplace(std::move(recording), "take.hands", "take.hands", playhead.settings()));
    }

    void read_everything() {
        for (playhead.advance({}); playhead.tracks().progress(); playhead.advance({})) {
            std::this_thread::yield();
        }
    }

    void change(const std::function<void(Playback&)>& edit) {
        Playback playback = playhead.playback();
        edit(playback);
        playhead.set_playback(playback);
    }

    void play_for(Time time) {
        for (Time done{}; done < time; done += 100ms) {
            if (playhead.shows(feed)) {
                feed.advance(100ms, [&](const Frame& frame) { playhead.offer(feed, frame); });
            }
            playhead.advance(100ms);
        }
    }

    Inspection inspection;
    Feed feed{std::make_shared<Simulator>(), false};
    std::optional<Clip> file;
    Playhead playhead{inspection, feed};
};

bool is_about(const glm::mat4& a, const glm::mat4& b) {
    return glm::distance(a * glm::vec4{1}, b * glm::vec4{1}) < 1e-3F;
}

std::shared_ptr<const Recording> recording_of(const Chunk& frames) {
    History history;
    for (const Frame& frame : frames) {
        history.add(frame);
    }
    return history.snapshot({});
}

/// Joints that go missing one after another, so that bones are held from different moments.
Chunk patchy_frames(int count) {
    const Simulator simulator;
    Chunk frames;
    for (int index = 0; index < count; ++index) {
        PerJoint<JointSample>& joints = frames.emplace_back(simulator.frame(index)).hands[Side::right].joints;
        joints[Joint::ring_proximal].flags =
            index % 700 > 100 && index % 700 < 400 ? Flags{} : joints[Joint::ring_proximal].flags;
        joints[Joint::middle_distal].flags =
            index % 700 > 230 && index % 700 < 600 ? Flags{} : joints[Joint::middle_distal].flags;
    }
    return frames;
}

TEST(Playhead, ASeekShowsWhatPlayingFromTheStartWould) {
    const Chunk frames = patchy_frames(2500);
    Screen screen;
    screen.open(recording_of(frames));
    screen.change([](Playback& playback) { playback.is_paused = true; });
    screen.read_everything();
    Inspection played{{}, screen.inspection.models()};
    for (std::size_t index = 0; index < frames.size(); ++index) {
        played.add(frames[index]);
        if (index % 37 != 0) {
            continue;
        }
        screen.playhead.seek(index % 2 == 0 ? Time{} : Time::max());
        screen.playhead.seek(frames[index].time + 1ms);
        ASSERT_TRUE(screen.inspection.frame() == frames[index]) << index;
        for (const Side side : both_sides) {
            EXPECT_EQ(screen.inspection.pinch(side), played.pinch(side)) << index;
            for (const RetargetMethod method : {RetargetMethod::adaptive, RetargetMethod::engine}) {
                EXPECT_TRUE(std::ranges::equal(screen.inspection.retargeter(side, method)->skin_matrices(),
                                               played.retargeter(side, method)->skin_matrices(), is_about))
                    << index;
            }
        }
    }
}

RC_GTEST_PROP(Playhead, StripsGiveEachFramesGrade, (const std::vector<std::pair<std::uint8_t, bool>>& steps)) {
    Strips strips;
    std::vector<GradedFrame> frames;
    for (Time time{}; const auto& [value, is_after_a_gap] : steps) {
        frames.push_back({time += is_after_a_gap ? 1s : 10ms});
        frames.back().grades.fill(all_grades[value % 4]);
        strips.add(frames.back());
    }
    for (std::size_t index = 0; index < frames.size(); ++index) {
        RC_ASSERT(static_cast<bool>(strips.grade_at(StripId::focus(), frames[index].time) == frames[index].grades[0]));
        RC_ASSERT(
            static_cast<bool>(!steps[index].second || !strips.grade_at(StripId::focus(), frames[index].time - 500ms)));
    }
}

TEST(Playhead, PlaysAtItsSpeedLoopsTheSelectionAndStopsAtTheEnd) {
    Screen screen;
    screen.open(recording_of(patchy_frames(361)));
    screen.change([](Playback& playback) { playback.speed = 0.5; });
    screen.play_for(2s);
    EXPECT_EQ(screen.inspection.frame().time, 1s);
    screen.change([](Playback& playback) { playback = {.selection = TimeSpan{2s, 2500ms}}; });
    for (int step = 0; step < 20; ++step) {
        screen.play_for(100ms);
        EXPECT_THAT(screen.inspection.frame().time, testing::AllOf(testing::Ge(2s), testing::Le(2500ms)));
    }
    screen.change([](Playback& playback) { playback.loops = false; });
    screen.play_for(3s);
    EXPECT_TRUE(screen.playhead.is_paused());
    screen.playhead.step(-90);
    EXPECT_EQ(screen.inspection.frame().time, 3s);
}

TEST(Playhead, PausingAFeedHoldsItsPastUntilItIsResumed) {
    Screen screen;
    screen.play_for(5s);
    screen.playhead.annotate([](Details& details) { details.markers = {{4s, "here"}}; });
    screen.playhead.seek(3s);
    screen.read_everything();
    EXPECT_TRUE(screen.playhead.shows_the_past() && screen.playhead.is_paused());
    EXPECT_TRUE(screen.inspection.frame() == Simulator{}.frame(270));
    EXPECT_TRUE(screen.inspection.pinch(Side::right).held);
    EXPECT_EQ(screen.playhead.details().markers.size(), 1U);
    EXPECT_EQ(screen.playhead.tracks().pinches(Side::right).size(), 2U);
    screen.playhead.configure({for_both_hands({.thresholds = {5, 10}})});
    EXPECT_EQ(screen.playhead.tracks().pinches(Side::right).size(), 0U);
    screen.playhead.resume();
    screen.play_for(1s);
    EXPECT_EQ(screen.inspection.frame().time, 6s);
}

/// Runs of frames in which hands, and the positions or orientations of a few joints, go missing in every combination.
Chunk faulty_frames(std::uint32_t seed) {
    std::mt19937 random{seed};
    const auto one_in = [&](unsigned count) { return random() % count == 0; };
    constexpr std::array shaky{Joint::palm,           Joint::wrist,        Joint::index_metacarpal,
                               Joint::index_proximal, Joint::index_distal, Joint::thumb_tip};
    const Simulator simulator{{.faults = false}};
    PerSide<PerJoint<std::uint8_t>> lost_flags;
    PerSide<bool> is_lost;
    Chunk frames;
    for (Time time{}; frames.size() < 220; time += one_in(30) ? 0ms : 11ms) {
        Frame& frame = frames.emplace_back(simulator.frame(7 * std::ssize(frames)));
        frame.time = time;
        for (const Side side : both_sides) {
            is_lost[side] = is_lost[side] ? !one_in(4) : one_in(25);
            frame.hands[side].active = !is_lost[side];
            for (const Joint joint : shaky) {
                if (one_in(12)) {
                    lost_flags[side][joint] = one_in(2) ? 0 : static_cast<std::uint8_t>(random() % 4);
                }
                frame.hands[side].joints[joint].flags.bits &= static_cast<std::uint8_t>(~lost_flags[side][joint]);
            }
        }
    }
    return frames;
}

bool has_same_poses(const Inspection& a, const Inspection& b) {
    for (const Side side : both_sides) {
        for (const RetargetMethod method : enumerators<RetargetMethod>()) {
            const Retargeter& one = *a.retargeter(side, method);
            const Retargeter& other = *b.retargeter(side, method);
            const auto is_held_alike = [&](Joint joint) { return one.is_held(joint) == other.is_held(joint); };
            if (one.state() != other.state() || !std::ranges::all_of(all_joints, is_held_alike) ||
                !std::ranges::equal(one.skin_matrices(), other.skin_matrices(), is_about)) {
                return false;
            }
        }
    }
    return true;
}

class Seeking : public testing::Test {
protected:
    HandModels models_ = built_in_hands();
};

RC_GTEST_FIXTURE_PROP(Seeking, GivesTheStateThatPlayingGives, (std::uint32_t seed, bool rotates_only, bool rearm)) {
    const Chunk frames = faulty_frames(seed);
    const Settings settings{.pinch = for_both_hands({.rearm = rearm, .press_delay = 20ms}),
                            .tools = {.update = rotates_only ? UpdateMode::rotation_only : UpdateMode::full}};
    Screen window{settings, models_};
    window.playhead.configure({settings.pinch});
    window.open(recording_of(frames));
    window.change([](Playback& playback) { playback.is_paused = true; });
    window.read_everything();
    Inspection played{settings, models_};
    Inspection command{settings, models_};
    for (std::size_t index = 0; index < frames.size(); ++index) {
        played.add(frames[index]);
        if ((index + seed) % 23 != 0 || (index + 1 < frames.size() && frames[index + 1].time == frames[index].time)) {
            continue;
        }
        window.playhead.seek(frames[index].time);
        command.restart({frames_to_replay(window.file->cursor, both_sides)});
        RC_ASSERT(static_cast<bool>(window.inspection.frame() == frames[index]));
        RC_ASSERT(has_same_poses(window.inspection, played));
        RC_ASSERT(has_same_poses(command, played));
        for (const Side side : both_sides) {
            RC_ASSERT(static_cast<bool>(window.inspection.pinch(side) == played.pinch(side)));
        }
    }
}

/// Counts the chunks that are decoded on other threads than the test's.
class CountedRecording final : public Recording {
public:
    explicit CountedRecording(std::shared_ptr<const Recording> frames) : frames_{std::move(frames)} {}

    const Details& details() const override { return frames_->details(); }
    Time start() const override { return frames_->start(); }
    Time end() const override { return frames_->end(); }
    std::size_t chunk_count() const override { return frames_->chunk_count(); }
    std::size_t chunk_at(Time time) const override { return frames_->chunk_at(time); }
    void read(std::size_t chunk, Chunk& frames) const override {
        scanned_ += std::this_thread::get_id() != owner_ ? 1 : 0;
        frames_->read(chunk, frames);
    }
    std::size_t passes() const { return (scanned_ + chunk_count() - 1) / chunk_count(); }

private:
    std::shared_ptr<const Recording> frames_;
    std::thread::id owner_ = std::this_thread::get_id();
    mutable std::atomic<std::size_t> scanned_ = 0;
};

TEST(Playhead, DecodesARecordingOnceForAllTracksAndNeverWhileItIsHidden) {
    const auto recording = std::make_shared<CountedRecording>(recording_of(patchy_frames(1000)));
    Screen screen;
    screen.playhead.configure({.plotted = JointQuantity{}});
    screen.open(recording);
    screen.read_everything();
    const Tracks& tracks = screen.file->tracks;
    EXPECT_EQ(tracks.health().statistics.frames, 1000U);
    EXPECT_EQ(tracks.series()->times.size(), 1000U);
    screen.playhead.configure({for_both_hands({Metric::surface, {10, 15}}), JointQuantity{}});
    screen.read_everything();
    EXPECT_EQ(tracks.trace().size(), 1000U);

    screen.playhead.follow(screen.feed);
    for (const Digit finger : all_fingers) {
        screen.playhead.configure({for_both_hands({.finger = finger})});
        EXPECT_FALSE(tracks.progress());
    }
    EXPECT_EQ(recording->passes(), 1U);
    screen.playhead.play(*screen.file);
    screen.read_everything();
    EXPECT_EQ(tracks.trace().measure(Side::left).finger, Digit::little);
    EXPECT_EQ(recording->passes(), 2U);
}

struct NotedPlayer final : RemotePlayer {
    void set_playback(const Playback& wanted, TimeSpan span) override {
        playback = wanted;
        played = span;
    }
    void seek(Time time) override { at = time; }
    std::optional<Time> position() const override { return at; }

    Playback playback;
    TimeSpan played;
    std::optional<Time> at = Time{};
};

TEST(Playhead, SteersAReplayWhileTheViewerGetsTheProgramsFrames) {
    Screen screen;
    NotedPlayer player;
    Clip clip{recording_of(patchy_frames(361)), "take", "", {}};
    screen.playhead.replay(screen.feed, clip, player);
    screen.playhead.seek(3s);
    screen.change([](Playback& playback) { playback.selection = TimeSpan{1s, 2s}; });
    EXPECT_EQ(player.at, 3s);
    EXPECT_EQ(player.played, (TimeSpan{1s, 2s}));
    player.at = 2s;
    screen.play_for(1s);
    EXPECT_EQ(screen.playhead.position(), 2s);
    EXPECT_EQ(screen.inspection.frame().time, 1s);
    screen.playhead.step(90);
    EXPECT_TRUE(player.playback.is_paused && player.at == 3s);
    player.at.reset();
    screen.play_for(100ms);
    EXPECT_EQ(screen.playhead.position(), 4s);
}

} // namespace
} // namespace handscope::test
