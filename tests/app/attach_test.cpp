#include "app/attach/assembler.hpp"
#include "app/attach/ladder.hpp"
#include "app/attach/program.hpp"
#include "tests/support/fixtures.hpp"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using layer::Subject;
using testing::ElementsAre;
using testing::HasSubstr;

struct Assembled {
    /// `mark` becomes the palm's radius.
    void add(Subject subject, Time time, float mark, std::int32_t space = XR_REFERENCE_SPACE_TYPE_STAGE,
             std::uint32_t instance = 1) {
        layer::Sample sample{instance, subject, XR_TRUE, (10s + time).count(), {space, {{0, 0, 0, 1}}}, {XR_TRUE}};
        sample.hand.joints[0] = {fully_tracked.bits, {{0, 0, 0, 1}, {mark}}, mark};
        assembler.add(sample);
    }

    /// Each frame's left and right mark, with 0 for an inactive hand.
    std::vector<std::pair<float, float>> marks() {
        assembler.flush();
        const auto mark = [](const Hand& hand) { return hand.joints[Joint::palm].reported_radius.value_or(0); };
        std::vector<std::pair<float, float>> all(frames.size());
        std::ranges::transform(frames, all.begin(), [&](const Frame& frame) {
            return std::pair{mark(frame.hands[Side::left]), mark(frame.hands[Side::right])};
        });
        return all;
    }

    std::vector<Frame> frames;
    bool is_destroyed = false;
    attach::Assembler assembler{Origin::openxr, [this](const Frame& frame) { frames.push_back(frame); },
                                [this](std::uint32_t) { return is_destroyed; }};
};

using Marks = std::vector<std::pair<float, float>>;

TEST(Assembler, PairsHandsOfOneMomentAndPassesOverRepeatedAnswers) {
    Assembled game;
    game.add(Subject::left, 0ms, 1);
    game.add(Subject::right, 30us, 2);
    EXPECT_EQ(game.frames.size(), 1U);
    game.add(Subject::left, 0ms, 1);
    game.add(Subject::head, 11ms, 9);
    game.add(Subject::right, 11ms, 4);
    game.add(Subject::left, 11ms, 3);
    EXPECT_EQ(game.marks(), (Marks{{1, 2}, {3, 4}}));
    EXPECT_EQ(game.frames[1].head.position(), glm::vec3(9, 0, 0));
    EXPECT_EQ(game.frames[1].space, Space::stage);
}

TEST(Assembler, KeepsAHandThatIsNoLongerAskedForOnlyBriefly) {
    Assembled game;
    game.add(Subject::left, 0ms, 1);
    game.add(Subject::right, 11ms, 2);
    game.add(Subject::right, 200ms, 3);
    EXPECT_EQ(game.marks(), (Marks{{1, 0}, {1, 2}, {0, 3}}));
}

TEST(Assembler, FollowsOneSpaceAtATimeAndChangesWithTheGame) {
    Assembled game;
    game.add(Subject::left, 0ms, 1);
    game.add(Subject::left, 0ms, 7, XR_REFERENCE_SPACE_TYPE_VIEW);
    game.add(Subject::left, 11ms, 2, XR_REFERENCE_SPACE_TYPE_LOCAL);
    EXPECT_EQ(game.marks(), (Marks{{1, 0}, {2, 0}}));
    EXPECT_EQ(game.assembler.other_samples(), 1U);
    EXPECT_EQ(game.assembler.space(), "LOCAL");
}

TEST(Assembler, FollowsOneInstanceUntilItEndsOrFallsSilent) {
    Assembled game;
    constexpr auto stage = XR_REFERENCE_SPACE_TYPE_STAGE;
    game.add(Subject::left, 0ms, 1);
    game.add(Subject::right, 1ms, 7, stage, 2);
    game.add(Subject::right, 1s, 2, stage, 2);
    game.is_destroyed = true;
    game.add(Subject::left, 1001ms, 3, stage, 3);
    EXPECT_EQ(game.marks(), (Marks{{1, 0}, {0, 2}, {3, 0}}));
    EXPECT_EQ(game.assembler.other_samples(), 1U);
}

RC_GTEST_PROP(Assembler, LosesNoAnswerAndKeepsTimeIncreasingWhateverTheOrderOfCalls, ()) {
    const auto calls = *rc::gen::container<std::vector<std::pair<bool, int>>>(
        rc::gen::pair(rc::gen::arbitrary<bool>(), rc::gen::oneOf(rc::gen::inRange(0, 30), rc::gen::inRange(0, 5000))));
    Assembled game;
    for (float mark = 0; const auto& [is_left, milliseconds] : calls) {
        game.add(is_left ? Subject::left : Subject::right, std::chrono::milliseconds{milliseconds}, ++mark);
    }
    std::set<float> seen{0};
    for (const auto& [left, right] : game.marks()) {
        seen.insert({left, right});
    }
    RC_ASSERT(seen.size() == calls.size() + 1);
    RC_ASSERT(std::ranges::adjacent_find(game.frames, std::ranges::greater_equal{}, &Frame::time) == game.frames.end());
}

#ifndef _WIN32
TEST(GameEnvironment, LosesOurToolchainAndKeepsTheRest) {
    const attach::Installation installation{"/opt/hs/layer", {"/src/hs/.deps"}};
    const attach::Environment given{{"LD_LIBRARY_PATH", "/game/lib:/src/hs/.deps/env/lib::/src/hs/.deps-not"},
                                    {"VK_DRIVER_FILES", "/src/hs/build/../.deps/env/lvp.json"},
                                    {"VK_ADD_LAYER_PATH", ""},
                                    {"HANDSCOPE_REPLAY", "3"},
                                    {"SteamAppId", "480"}};
    const attach::Environment wanted{{"LD_LIBRARY_PATH", "/game/lib::/src/hs/.deps-not"},
                                     {"VK_ADD_LAYER_PATH", ""},
                                     {"HANDSCOPE_WATCH", "12"},
                                     {"XDG_CONFIG_DIRS", "/opt/hs/layer:/etc/xdg"},
                                     {"PRESSURE_VESSEL_FILESYSTEMS_RO", "/opt/hs/layer"},
                                     {"SteamAppId", "480"}};
    EXPECT_EQ(attach::game_environment(given, installation, attach::Mode::watch, layer::SharedMemory::Address{12}),
              wanted);
}
#endif

TEST(WindowsEnding, NamesACrashAndLeavesAnOrdinaryStatusAsItIs) {
    EXPECT_EQ(attach::windows_ending(0xC0000005).text, "was ended by an access violation (0xC0000005)");
    EXPECT_EQ(attach::windows_ending(0xC0000420).text, "crashed with status 0xC0000420");
    EXPECT_EQ(attach::windows_ending(3).text, "exited with status 3");
    EXPECT_EQ(attach::windows_ending(0xFFFFFFFF).text, "exited with status -1");
}

TEST(WindowsCommandLine, QuotesAsTheCRuntimeReads) {
    const std::string wanted = R"("C:\My Games\a.exe" plain\ "" "say \"hi\"" "a b\\" "\\\"")";
    EXPECT_EQ(
        attach::windows_command_line({R"(C:\My Games\a.exe)", R"(plain\)", "", R"(say "hi")", R"(a b\)", R"(\")"}),
        wanted);
}

TEST(AttachLadder, SaysThatARunningProgramHasLostFocusOrStoppedLocating) {
    attach::Status status{.instance = attach::InstanceUse{.system = "Headset",
                                                          .enabled_hands = true,
                                                          .state = xr::SessionState::visible,
                                                          .is_running = true,
                                                          .was_focused = true}};
    for (attach::CallRecord& record : status.instance->calls) {
        record.calls = 1;
    }
    EXPECT_EQ(attach::climb_ladder(status).back().step, xr::Step::focus);
    status.instance->state = xr::SessionState::focused;
    EXPECT_THAT(attach::climb_ladder(status).back().detail, HasSubstr("has stopped calling"));
    status.is_receiving = true;
    EXPECT_EQ(attach::climb_ladder(status).back().detail, "left inactive, right inactive");
    status.dropped_samples = 3;
    EXPECT_THAT(attach::warnings(status), ElementsAre(HasSubstr("3 samples were dropped")));
}

} // namespace
} // namespace handscope::test
