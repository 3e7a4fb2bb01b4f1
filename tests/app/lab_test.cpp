#include "core/tuning/labels.hpp"
#include "tests/support/desk.hpp"
#include "tests/support/user.hpp"

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

/// The default thresholds miss this user's pinches.
constexpr UserTraits wide_user{.closed = 30, .hover = 48, .fist = 55, .open = 90};

class Lab : public Desk {
protected:
    std::filesystem::path record(std::string_view name, const UserTraits& traits, bool with_labels) {
        SimulatedUser user{traits, improvise(15s, 4), 4};
        Recorder recorder{
            scratch_ / name, Overwrite::no, {.labels = with_labels ? std::optional{user.truth()} : std::nullopt}};
        for (Frame frame; user.next(frame);) {
            recorder.add(frame);
        }
        recorder.finish();
        truth_ = user.truth();
        return scratch_ / name;
    }

    void open(const std::filesystem::path& path) {
        ask(intent::Open{path});
        ask(lab::Wake{});
    }

    void follow_the_prompts(Time length) {
        SimulatedUser user{wide_user, calibration_script(), 1};
        for (Frame frame; user.next(frame) && frame.time <= length;) {
            // A session's clock starts anywhere.
            frame.time += 1000s;
            live_->queued.push_back(frame);
        }
        settle();
    }

    const PerSide<PinchSettings>& settings() const { return workspace_->settings().pinch; }
    const std::optional<Labels>& open_labels() const { return workspace_->playhead().details().labels; }

    Labels truth_;
    const PinchLab& lab_ = workspace_->lab();
};

TEST_F(Lab, CalibratesFromStartToRecommendationAndKeepsTheRecording) {
    live_->queued = {{.time = 1000s}};
    settle();
    ask(lab::StartCalibration{});
    ASSERT_TRUE(lab_.calibrator.calibration()->is_waiting());
    follow_the_prompts(1h);
    ASSERT_EQ(lab_.calibrator.calibration(), nullptr);
    EXPECT_THAT(told(), Contains(HasSubstr("Of 16 pinches asked for, the left hand made 16 and the right 16")));
    EXPECT_EQ(lab_.search.result()->tuning.confidence, Confidence::good);
    EXPECT_EQ(settings(), for_both_hands(lab_.search.result()->tuning.settings));
    EXPECT_GT(settings()[Side::right].thresholds.enter, wide_user.closed);
    EXPECT_TRUE(lab_.search.score()->mistakes.empty());

    ask(lab::UndoTune{});
    EXPECT_EQ(settings(), PerSide<PinchSettings>{});
    ASSERT_FALSE(lab_.search.score()->mistakes.empty());
    ask(lab::ShowMoment{lab_.search.score()->mistakes[0].start});
    const Details saved = open_recording(workspace_->playhead().clip()->path)->details();
    EXPECT_EQ(saved.facts.at("Runtime"), "scripted");
    EXPECT_EQ(saved.markers.at(0), (Marker{3s, "Tap"}));
    EXPECT_EQ(saved.labels->pinches.at(0).start, workspace_->playhead().position());
}

TEST_F(Lab, ACalibrationThatStopsLeavesNoFileAndNoChange) {
    for (const bool is_interrupted : {false, true}) {
        ask(lab::StartCalibration{});
        follow_the_prompts(5s);
        if (is_interrupted) {
            live_->is_running = false;
        } else {
            workspace_->apply(lab::StopCalibration{});
        }
        settle();
        EXPECT_EQ(lab_.calibrator.calibration(), nullptr);
        EXPECT_TRUE(lab_.recordings.empty());
        EXPECT_TRUE(std::filesystem::is_empty(scratch_ / "recordings"));
    }
    EXPECT_THAT(told(), testing::ElementsAre(HasSubstr("interrupted")));
}

TEST_F(Lab, RescoresAtOnceWhenAThresholdMovesWithoutSearchingAgain) {
    open(record("a.hands", wide_user, true));
    const SearchResult* result = lab_.search.result();
    EXPECT_EQ(std::ssize(lab_.search.score()->mistakes), lab_.search.score()->labels);
    workspace_->apply(lab::Configure{{.thresholds = {38, 60}}});
    workspace_->advance({});
    EXPECT_TRUE(lab_.search.score()->mistakes.empty());
    EXPECT_FALSE(lab_.search.jobs().is_busy());
    EXPECT_EQ(lab_.search.result(), result);

    workspace_->apply(lab::Configure{{Metric::normalized, {0.3, 0.5}}});
    EXPECT_EQ(lab_.search.result(), nullptr) << "a map in millimetres would mislead";
    ask(lab::Configure{{.finger = Digit::little}});
    EXPECT_EQ(lab_.search.result()->tuning.settings.finger, Digit::little);
    EXPECT_EQ(lab_.search.score()->pinches, 0);
}

TEST_F(Lab, ReadsNothingUntilItIsSeenAndCanBeCancelled) {
    ask(intent::Open{record("a.hands", wide_user, false)});
    EXPECT_FALSE(lab_.recordings.subject()->take.samples);
    workspace_->apply(lab::Tune{});
    workspace_->advance({});
    ask(lab::Cancel{});
    EXPECT_THAT(lab_.search.problem(), HasSubstr("Cancelled"));
    EXPECT_EQ(lab_.search.tunings(), 0);
    ask(lab::Tune{});
    EXPECT_EQ(lab_.search.tunings(), 1);
    EXPECT_EQ(lab_.search.result()->tuning.evidence, TuningBasis::distribution);
    EXPECT_FALSE(lab_.search.score());
}

TEST_F(Lab, AResultOfLowConfidenceWaitsForTheUser) {
    open(record("a.hands", wide_user, false));
    ask(lab::Tune{});
    const Tuning& tuning = lab_.search.result()->tuning;
    ASSERT_EQ(tuning.confidence, Confidence::low);
    ASSERT_NE(tuning.settings, PinchSettings{});
    EXPECT_EQ(settings(), PerSide<PinchSettings>{});
    ask(lab::UseRecommendation{});
    EXPECT_EQ(settings(), for_both_hands(tuning.settings));
}

TEST_F(Lab, LabelsThatReplaceACalibrationsGoIntoItsFile) {
    ask(lab::StartCalibration{});
    follow_the_prompts(1h);
    ask(lab::ReplaceLabels{lab::LabelSource::no_pinch});
    EXPECT_EQ(open_recording(lab_.recordings.subject()->path)->details().labels, Labels{"marked as having no pinch"});
}

TEST_F(Lab, TunesOneHandAndCarriesBothThroughAPreset) {
    open(record("a.hands", wide_user, true));
    ask(lab::ChooseHand{Side::left});
    ask(lab::Tune{});
    ask(lab::UseRecommendation{});
    const PerSide<PinchSettings> tuned = settings();
    EXPECT_NE(tuned[Side::left], PinchSettings{});
    EXPECT_EQ(tuned[Side::right], PinchSettings{});
    ask(lab::SavePreset{scratch_ / "Mine.json"});
    ask(lab::ChooseHand{});
    EXPECT_EQ(settings(), for_both_hands(tuned[Side::left]));
    ask(lab::LoadPreset{scratch_ / "Mine.json"});
    EXPECT_EQ(settings(), tuned);
    EXPECT_EQ(lab_.setup.hand(), Side::right);

    ask(lab::ExportCode{scratch_ / "a.cs", Language::csharp, GameEngine::reckfell});
    EXPECT_EQ(as_text(read_file(scratch_ / "a.cs", 1 << 20)),
              export_detector({"Mine", tuned}, Language::csharp, GameEngine::reckfell));
    EXPECT_THAT(refusal_of(lab::SavePreset{scratch_ / "a.hands"}), HasSubstr("input"));
}

TEST_F(Lab, TakesLabelsFromEachSource) {
    open(record("a.hands", {}, false));
    ask(lab::LoadLabels{scratch_.write("truth.csv", labels_to_csv(truth_))});
    EXPECT_EQ(open_labels()->pinches, truth_.pinches);
    ask(lab::SaveLabels{scratch_ / "copy.csv"});
    EXPECT_EQ(read_labels(scratch_ / "copy.csv", 1h).pinches, truth_.pinches);
    ask(lab::ReplaceLabels{lab::LabelSource::detector});
    EXPECT_EQ(lab_.search.score()->labels, lab_.search.score()->pinches);
    ask(lab::ReplaceLabels{lab::LabelSource::no_pinch});
    ask(lab::Configure{{.thresholds = {20, 30}}});
    ask(lab::Tune{});
    EXPECT_EQ(lab_.search.result()->tuning.confidence, Confidence::none);
    EXPECT_EQ(lab_.setup.settings().thresholds, (Thresholds{20, 30})) << "no evidence changes nothing";
    EXPECT_THAT(refusal_of(lab::ReplaceLabels{lab::LabelSource::runtime}), HasSubstr("no pinch value"));
    ask(lab::ReplaceLabels{lab::LabelSource::none});
    EXPECT_FALSE(open_labels());
    ask(lab::ReplaceLabels{lab::LabelSource::previous});
    EXPECT_EQ(open_labels()->source, "marked as having no pinch");
}

TEST_F(Lab, PoolsAddedRecordingsAndDropsOneThatCannotBeRead) {
    open(record("a.hands", {.hover = 48, .fist = 55}, true));
    const int alone = lab_.search.result()->tuning.pinches;
    ask(lab::AddRecording{record("b.hands", wide_user, false)});
    EXPECT_THAT(lab_.search.result()->tuning.notes, Contains(HasSubstr("b.hands has no labels")));
    ask(lab::LoadLabels{scratch_.write("b.csv", labels_to_csv(truth_)), 0});
    EXPECT_EQ(lab_.search.result()->tuning.pinches, 2 * alone);
    EXPECT_GT(lab_.search.result()->tuning.settings.thresholds.enter, wide_user.closed);

    ask(lab::AddRecording{scratch_.write("bad.csv", "nothing")});
    EXPECT_THAT(told(), Contains(HasSubstr("bad.csv")));
    EXPECT_THAT(refusal_of(lab::AddRecording{scratch_ / "a.hands"}), HasSubstr("already"));
    ASSERT_EQ(lab_.recordings.added().size(), 1U);
    ask(lab::RemoveRecording{0});
    EXPECT_EQ(lab_.search.result()->tuning.pinches, alone);
}

TEST_F(Lab, TheHeatMapCoversEachPairOnceInItsOwnShade) {
    open(record("a.hands", {.noise = 3}, true));
    const auto& [tuning, map] = *lab_.search.result();
    ASSERT_EQ(map.limits.size(), HeatMap::most_shades);
    int cells = 0;
    int misplaced = 0;
    for (const auto& [first, last, shade] : map.patches) {
        for (int release = first.release; release <= last.release; ++release) {
            for (int enter = first.enter; enter <= last.enter; ++enter, ++cells) {
                const int errors = tuning.errors[{enter, release}].errors();
                misplaced += errors > map.limits[shade] || (shade > 0 && errors <= map.limits[shade - 1]) ? 1 : 0;
            }
        }
    }
    EXPECT_EQ(cells, 321 * 320 / 2);
    EXPECT_EQ(misplaced, 0);
}

} // namespace
} // namespace handscope::test
