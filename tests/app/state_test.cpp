#include "core/mapping/map_file.hpp"
#include "core/sim/simulator.hpp"
#include "tests/support/desk.hpp"
#include "tests/support/recordings.hpp"

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

class State : public Desk {
protected:
    static Chunk simulated_frames(int count) {
        Chunk frames;
        for (const Simulator simulator; std::ssize(frames) < count;) {
            frames.push_back(simulator.frame(std::ssize(frames)));
        }
        return frames;
    }

    std::filesystem::path recording(std::string_view name) {
        save(simulated_frames(361), scratch_ / name);
        return scratch_ / name;
    }

    void deliver_live(int first, int count) {
        for (const Simulator simulator; count > 0; --count) {
            live_->queued.push_back(simulator.frame(first++));
        }
        settle();
    }

    const Selection& selection() const { return workspace_->settings().selection; }
    const Playhead& playhead() const { return workspace_->playhead(); }
    SourceKind kind() const { return workspace_->sources().kind(); }
    BoneMaps bones() const { return workspace_->chosen_model().mapping.bones; }
};

TEST_F(State, ChoosingAJointChoosesItsBoneAndTheOtherWayRound) {
    ask(intent::ChooseJoint{Side::left, Joint::ring_distal});
    EXPECT_EQ(selection().bone, bones()[Side::left][Joint::ring_distal]);
    ask(intent::MarkBones{{1, 2}});
    ask(intent::ChooseBone{Side::left, *bones()[Side::left][Joint::wrist]});
    EXPECT_EQ(selection().joint, Joint::wrist);
    EXPECT_EQ(selection().marked_bones.size(), 2U);
    ask(intent::ChooseJoint{Side::right, Joint::wrist});
    EXPECT_TRUE(selection().marked_bones.empty()) << "they were another model's";
}

TEST_F(State, APickedBoneIsMappedAndUndoTakesTheChoiceBackWithIt) {
    const BoneMaps automatic = bones();
    const NodeIndex other = *automatic[Side::right][Joint::middle_tip];
    ask(intent::ChooseJoint{Side::right, Joint::index_tip});
    ask(intent::PickBone{true});
    ask(intent::ChooseBone{Side::right, other});
    EXPECT_EQ(bones()[Side::right][Joint::index_tip], other);
    EXPECT_FALSE(selection().is_assigning);
    EXPECT_EQ(workspace_->keeper().copies().size(), 1U);
    ask(intent::Undo{});
    EXPECT_EQ(bones(), automatic);
    EXPECT_EQ(selection().bone, automatic[Side::right][Joint::index_tip]);
    EXPECT_TRUE(workspace_->keeper().copies().empty());
    ask(intent::Redo{});
    EXPECT_EQ(selection().bone, other);
    ask(intent::UseOwnHands{});
    EXPECT_EQ(bones(), automatic);
}

TEST_F(State, ASavedMapOpensAgainAndAnUnsavedOneIsOfferedToTheNextWindow) {
    const BoneMaps edited = assign_bone(bones(), Side::right, Joint::palm, std::nullopt);
    ask(intent::Remap{edited});
    ask(intent::SaveMap{scratch_ / "a.map.json"});
    EXPECT_TRUE(workspace_->keeper().copies().empty());
    ask(intent::Undo{});
    ask(intent::Open{scratch_ / "a.map.json"});
    EXPECT_EQ(bones(), edited);

    const BoneMaps unsaved = assign_bone(edited, Side::right, Joint::ring_tip, std::nullopt);
    ask(intent::Remap{unsaved});
    EXPECT_TRUE(workspace_->finish_saving().empty());
    workspace_.emplace(options());
    ask(intent::AnswerOffer{workspace_->keeper().offers().at(0), intent::AnswerOffer::Answer::restore});
    EXPECT_EQ(bones(), unsaved);
    EXPECT_TRUE(workspace_->keeper().offers().empty());
}

TEST_F(State, ChoicesReachTheInspectionTheTracksTheRuntimeAndTheHeadset) {
    const Tools tools{.tracking = {.source = DataSource::controller},
                      .update = UpdateMode::rotation_only,
                      .plotted = Quantity::radius};
    ask(intent::SetTools{tools});
    ask(intent::SetPreferences{{.humanoid_axes = true}});
    ask(intent::ChooseJoint{Side::left, Joint::palm});
    EXPECT_EQ(workspace_->inspection().settings().tools, tools);
    EXPECT_EQ(playhead().tracks().series()->what, (JointQuantity{Side::left, Joint::palm, Quantity::radius, true}));
    EXPECT_EQ(live_->requested, tools.tracking);
    EXPECT_EQ(workspace_->headset().snapshot.get()->settings, workspace_->settings());
    ask(intent::PickBone{true});
    ask(intent::ShowModelBones{true});
    EXPECT_TRUE(workspace_->settings().tools.show_model_bones && !selection().is_assigning);
}

TEST_F(State, TheSimulatorStandsInUntilLiveHandsCome) {
    live_->is_running = false;
    ask(intent::PreferLive{});
    EXPECT_TRUE(live_->is_connected && kind() == SourceKind::simulator);
    live_->is_running = true;
    deliver_live(0, 10);
    EXPECT_EQ(kind(), SourceKind::live);
    EXPECT_TRUE(workspace_->inspection().frame() == Simulator{}.frame(9));
    ask(intent::ChooseSource{SourceKind::wiggle});
    EXPECT_EQ(workspace_->sources().kind_before_wiggle(), SourceKind::live);
    ask(intent::ChooseSource{SourceKind::recording});
    EXPECT_EQ(kind(), SourceKind::wiggle) << "no recording is open";
}

TEST_F(State, TheSimulatorStartsAtAnyTime) {
    ask(intent::StartAt{100 * Simulator::cycle + 3s});
    EXPECT_TRUE(playhead().is_paused());
    EXPECT_EQ(playhead().position(), Simulator::cycle + 3s);
    EXPECT_TRUE(workspace_->inspection().pinch(Side::right).held);
}

TEST_F(State, LiveHandsGoOnBeingRecordedWhileTheyArePausedOrHidden) {
    ask(intent::ChooseSource{SourceKind::live});
    deliver_live(0, 10);
    ask(intent::Record{true});
    const auto path = workspace_->sources().recorded()->recorder_path;
    deliver_live(10, 20);
    ask(intent::Step{-5});
    deliver_live(30, 20);
    EXPECT_TRUE(workspace_->inspection().frame() == Simulator{}.frame(24));
    ask(intent::SetMarkers{{{playhead().position(), "here"}}});
    ask(intent::Open{recording("a.hands")});
    deliver_live(50, 20);
    EXPECT_THAT(refusal_of(intent::SaveRecording{path}), HasSubstr("input"));
    ask(intent::Record{false});
    EXPECT_EQ(frames_of(path).size(), 60U);
    EXPECT_EQ(details_of(path).markers.at(0).text, "here");
    EXPECT_EQ(find_fact(details_of(path), Fact::runtime), "scripted");
    EXPECT_THAT(refusal_of(intent::Record{true}), HasSubstr("no hands to record"));
}

TEST_F(State, MarkersGoIntoAHandsFileAndElseIntoAKeptCopyUntilTheyAreSaved) {
    ask(intent::Open{recording("a.hands")});
    ask(intent::SetMarkers{{{2s, "late"}, {1s, "early"}}});
    EXPECT_EQ(details_of(scratch_ / "a.hands").markers, (std::vector<Marker>{{1s, "early"}, {2s, "late"}}));
    EXPECT_TRUE(workspace_->keeper().copies().empty());

    ask(intent::Open{recording("b.csv")});
    ask(intent::SetLabels{Labels{"drawn", {{Side::left, 1s, 2s}}}});
    EXPECT_EQ(details_of(workspace_->keeper().copies().at(0).file).labels, playhead().details().labels);
    ask(intent::SaveRecording{scratch_ / "c.hands"});
    EXPECT_TRUE(workspace_->keeper().copies().empty());
    EXPECT_EQ(workspace_->recent_files().at(0).filename(), "c.hands");
    ask(intent::SaveRecording{scratch_ / "part.csv", TimeSpan{1s, 2s}});
    EXPECT_EQ(frames_of(scratch_ / "part.csv").size(), 91U);
}

TEST_F(State, AFindingSeeksPausesAndChoosesItsJoints) {
    ask(intent::Open{recording("a.hands")});
    const JointSet joints{Joint::index_tip, Joint::ring_tip};
    ask(intent::ShowFinding{{1s, 2s}, Side::left, joints});
    EXPECT_TRUE(playhead().is_paused() && playhead().position() == 1s);
    EXPECT_TRUE(selection().side == Side::left && selection().joint == Joint::index_tip &&
                selection().marked_joints == joints);
}

TEST_F(State, AFileThatCannotBeReadChangesNothingAndNoOutputReplacesAnOpenFile) {
    ask(intent::Open{recording("a.hands")});
    ask(intent::Compare{recording("b.hands")});
    EXPECT_EQ(workspace_->recordings().compared()->checked.report.statistics.frames, 361U);
    EXPECT_THAT(refusal_of(intent::Open{scratch_.write("bad.csv", "nothing")}), HasSubstr("bad.csv"));
    EXPECT_EQ(playhead().title(), "a.hands");
    for (const auto& open : {scratch_ / "a.hands", scratch_ / "b.hands"}) {
        for (const Intent& save :
             Intents{intent::SaveRecording{open}, intent::SaveMap{open}, intent::SaveRepaired{open, false},
                     lab::SavePreset{open}, lab::SaveLabels{open}}) {
            EXPECT_THAT(refusal_of(save), HasSubstr("input"));
        }
        EXPECT_EQ(frames_of(open).size(), 361U);
    }
}

TEST_F(State, NotesFadeErrorsStayAndOnlyTheLastThreeAreShown) {
    ask(lab::SavePreset{scratch_ / "a.json"});
    workspace_->tell_error("one");
    workspace_->tell_error("one");
    EXPECT_EQ(told().size(), 2U);
    run_for(7s);
    EXPECT_THAT(told(), testing::ElementsAre("one"));
    for (const char* text : {"two", "three", "four"}) {
        workspace_->tell_error(text);
    }
    EXPECT_THAT(told(), testing::ElementsAre("two", "three", "four"));
}

TEST_F(State, ASaveThatFailsAtTheEndIsReportedAndCostsNoOtherWork) {
    run_for(1s);
    ask(intent::SetMarkers{{{1s, "mine"}}});
    workspace_->apply(intent::SaveRecording{scratch_ / "no folder/a.hands"});
    workspace_->apply(intent::SaveRecording{scratch_ / "part.hands", TimeSpan{{}, 500ms}});
    EXPECT_THAT(workspace_->finish_saving(), Contains(HasSubstr("no folder")));
    EXPECT_EQ(frames_of(scratch_ / "part.hands").size(), 46U);
    EXPECT_EQ(details_of(workspace_->keeper().copies().at(0).file).markers.size(), 1U);
}

} // namespace
} // namespace handscope::test
