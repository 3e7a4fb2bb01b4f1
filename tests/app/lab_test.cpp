#include "app/lab/pinch_lab.hpp"
#include "core/sim/user.hpp"
#include "core/tuning/labels.hpp"
#include "tests/support/fixtures.hpp"

#include <gmock/gmock.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

/// The default thresholds miss this user's pinches.
constexpr UserTraits wide_user{.closed = 30, .hover = 48, .fist = 55, .open = 90};

/// Plays the workspace's part.
class Lab : public testing::Test {
protected:
    void settle() {
        do {
            lab_.update(open_, settings_);
            std::this_thread::sleep_for(1ms);
        } while (lab_.jobs().is_busy());
    }

    void ask(const LabIntent& intent) {
        lab_.apply(intent);
        settle();
    }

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
        open_ = {path, "open", open_recording(path)};
        open_.labels = open_.recording->details().labels;
        ask(lab::Wake{});
    }

    void follow_the_prompts(Time length) {
        SimulatedUser user{wide_user, calibration_script(), 1};
        for (Frame frame; user.next(frame) && frame.time <= length;) {
            // A session's clock starts anywhere.
            frame.time += 1000s;
            lab_.add_frame(frame);
        }
        settle();
    }

    Scratch scratch_;
    PerSide<PinchSettings> settings_;
    Specimen open_;
    Labels truth_;
    std::vector<std::string> told_;
    std::pair<std::filesystem::path, Time> shown_;
    PinchLab lab_{{.change_pinch = [this](const PerSide<PinchSettings>& settings) { settings_ = settings; },
                   .change_labels = [this](std::optional<Labels> labels) { open_.labels = std::move(labels); },
                   .show = [this](const std::filesystem::path& path, Time time) { shown_ = {path, time}; },
                   .go_live = [] { return Details{.facts = {{"Runtime", "scripted"}}}; },
                   .tell = [this](std::string text, bool) { told_.push_back(std::move(text)); },
                   .protect_inputs = [this](const std::filesystem::path& path) { lab_.protect_inputs(path); },
                   .recordings_folder = [this] { return scratch_ / "recordings"; }}};
};

TEST_F(Lab, CalibratesFromStartToRecommendationAndKeepsTheRecording) {
    ask(lab::StartCalibration{});
    ASSERT_TRUE(lab_.calibration()->is_waiting());
    follow_the_prompts(1h);
    ASSERT_EQ(lab_.calibration(), nullptr);
    EXPECT_THAT(told_, Contains(HasSubstr("Of 16 pinches asked for, the left hand made 16 and the right 16")));
    EXPECT_EQ(lab_.survey()->tuning.confidence, Confidence::good);
    EXPECT_EQ(settings_, for_both_hands(lab_.survey()->tuning.settings));
    EXPECT_GT(settings_[Side::right].thresholds.enter, wide_user.closed);
    EXPECT_TRUE(lab_.score()->mistakes.empty());

    ask(lab::UndoTune{});
    EXPECT_EQ(settings_, PerSide<PinchSettings>{});
    ASSERT_FALSE(lab_.score()->mistakes.empty());
    ask(lab::ShowMoment{lab_.score()->mistakes[0].start});
    const Details saved = open_recording(shown_.first)->details();
    EXPECT_EQ(saved.facts.at("Runtime"), "scripted");
    EXPECT_EQ(saved.markers.at(0), (Marker{3s, "Tap"}));
    EXPECT_EQ(saved.labels->pinches.at(0).start, shown_.second);
}

TEST_F(Lab, ACalibrationThatStopsLeavesNoFileAndNoChange) {
    for (const bool is_interrupted : {false, true}) {
        ask(lab::StartCalibration{});
        follow_the_prompts(5s);
        is_interrupted ? lab_.interrupt() : lab_.apply(lab::StopCalibration{});
        settle();
        EXPECT_EQ(lab_.calibration(), nullptr);
        EXPECT_FALSE(lab_.has_evidence());
        EXPECT_TRUE(std::filesystem::is_empty(scratch_ / "recordings"));
    }
    EXPECT_THAT(told_, testing::ElementsAre(HasSubstr("interrupted")));
}

TEST_F(Lab, RescoresAtOnceWhenAThresholdMovesWithoutSearchingAgain) {
    open(record("a.hands", wide_user, true));
    const Survey* survey = lab_.survey();
    EXPECT_EQ(std::ssize(lab_.score()->mistakes), lab_.score()->labels);
    settings_ = for_both_hands({.thresholds = {38, 60}});
    lab_.update(open_, settings_);
    EXPECT_TRUE(lab_.score()->mistakes.empty());
    EXPECT_FALSE(lab_.jobs().is_busy());
    EXPECT_EQ(lab_.survey(), survey);

    lab_.apply(lab::Configure{{Metric::normalized, {0.3, 0.5}}});
    EXPECT_EQ(lab_.survey(), nullptr) << "a map in millimetres would mislead";
    ask(lab::Configure{{.finger = Digit::little}});
    EXPECT_EQ(lab_.survey()->tuning.settings.finger, Digit::little);
    EXPECT_EQ(lab_.score()->pinches, 0);
}

TEST_F(Lab, ReadsNothingUntilItIsSeenAndCanBeCancelled) {
    open_.recording = open_recording(record("a.hands", wide_user, false));
    settle();
    EXPECT_FALSE(lab_.subject()->take);
    lab_.apply(lab::Tune{});
    lab_.update(open_, settings_);
    ask(lab::Cancel{});
    EXPECT_THAT(lab_.problem(), HasSubstr("Cancelled"));
    EXPECT_EQ(lab_.tunings(), 0);
    ask(lab::Tune{});
    EXPECT_EQ(lab_.tunings(), 1);
    EXPECT_EQ(lab_.survey()->tuning.evidence, TuningBasis::distribution);
    EXPECT_FALSE(lab_.score());
}

TEST_F(Lab, AResultOfLowConfidenceWaitsForTheUser) {
    open(record("a.hands", wide_user, false));
    ask(lab::Tune{});
    const Tuning& tuning = lab_.survey()->tuning;
    ASSERT_EQ(tuning.confidence, Confidence::low);
    ASSERT_NE(tuning.settings, PinchSettings{});
    EXPECT_EQ(settings_, PerSide<PinchSettings>{});
    ask(lab::UseRecommendation{});
    EXPECT_EQ(settings_, for_both_hands(tuning.settings));
}

TEST_F(Lab, LabelsThatReplaceACalibrationsGoIntoItsFile) {
    ask(lab::StartCalibration{});
    follow_the_prompts(1h);
    ask(lab::ReplaceLabels{lab::LabelSource::no_pinch});
    EXPECT_EQ(open_recording(lab_.subject()->path)->details().labels, Labels{"marked as having no pinch"});
}

TEST_F(Lab, TunesOneHandAndCarriesBothThroughAPreset) {
    open(record("a.hands", wide_user, true));
    ask(lab::ChooseHand{Side::left});
    ask(lab::Tune{});
    ask(lab::UseRecommendation{});
    const PerSide<PinchSettings> tuned = settings_;
    EXPECT_NE(tuned[Side::left], PinchSettings{});
    EXPECT_EQ(tuned[Side::right], PinchSettings{});
    ask(lab::SavePreset{scratch_ / "Mine.json"});
    ask(lab::ChooseHand{});
    EXPECT_EQ(settings_, for_both_hands(tuned[Side::left]));
    ask(lab::LoadPreset{scratch_ / "Mine.json"});
    EXPECT_EQ(settings_, tuned);
    EXPECT_EQ(lab_.hand(), Side::right);

    ask(lab::ExportCode{scratch_ / "a.cs", Language::csharp, GameEngine::reckfell});
    EXPECT_EQ(as_text(read_file(scratch_ / "a.cs", 1 << 20)),
              export_detector({"Mine", tuned}, Language::csharp, GameEngine::reckfell));
    EXPECT_THAT(error_of([&] { lab_.apply(lab::SavePreset{open_.path}); }), HasSubstr("input"));
}

TEST_F(Lab, TakesLabelsFromEachSource) {
    open(record("a.hands", {}, false));
    ask(lab::LoadLabels{scratch_.write("truth.csv", labels_to_csv(truth_))});
    EXPECT_EQ(open_.labels->pinches, truth_.pinches);
    ask(lab::SaveLabels{scratch_ / "copy.csv"});
    EXPECT_EQ(read_labels(scratch_ / "copy.csv", 1h).pinches, truth_.pinches);
    ask(lab::ReplaceLabels{lab::LabelSource::detector});
    EXPECT_EQ(lab_.score()->labels, lab_.score()->pinches);
    ask(lab::ReplaceLabels{lab::LabelSource::no_pinch});
    ask(lab::Configure{{.thresholds = {20, 30}}});
    ask(lab::Tune{});
    EXPECT_EQ(lab_.survey()->tuning.confidence, Confidence::none);
    EXPECT_EQ(lab_.settings().thresholds, (Thresholds{20, 30})) << "no evidence changes nothing";
    EXPECT_THAT(error_of([&] { lab_.apply(lab::ReplaceLabels{lab::LabelSource::runtime}); }),
                HasSubstr("no pinch value"));
    ask(lab::ReplaceLabels{lab::LabelSource::none});
    EXPECT_FALSE(open_.labels);
    ask(lab::ReplaceLabels{lab::LabelSource::previous});
    EXPECT_EQ(open_.labels->source, "marked as having no pinch");
}

TEST_F(Lab, PoolsAddedRecordingsAndDropsOneThatCannotBeRead) {
    open(record("a.hands", {.hover = 48, .fist = 55}, true));
    const int alone = lab_.survey()->tuning.pinches;
    ask(lab::AddRecording{record("b.hands", wide_user, false)});
    EXPECT_THAT(lab_.survey()->tuning.notes, Contains(HasSubstr("b.hands has no labels")));
    ask(lab::LoadLabels{scratch_.write("b.csv", labels_to_csv(truth_)), 0});
    EXPECT_EQ(lab_.survey()->tuning.pinches, 2 * alone);
    EXPECT_GT(lab_.survey()->tuning.settings.thresholds.enter, wide_user.closed);

    ask(lab::AddRecording{scratch_.write("bad.csv", "nothing")});
    EXPECT_THAT(told_, Contains(HasSubstr("bad.csv")));
    EXPECT_THAT(error_of([&] { lab_.apply(lab::AddRecording{open_.path}); }), HasSubstr("already"));
    ASSERT_EQ(lab_.added().size(), 1U);
    ask(lab::RemoveRecording{0});
    EXPECT_EQ(lab_.survey()->tuning.pinches, alone);
}

TEST_F(Lab, TheHeatMapCoversEachPairOnceInItsOwnShade) {
    open(record("a.hands", {.noise = 3}, true));
    const auto& [tuning, map] = *lab_.survey();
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
