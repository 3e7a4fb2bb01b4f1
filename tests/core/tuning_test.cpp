#include "core/tuning/choice.hpp"
#include "core/tuning/distribution.hpp"
#include "core/tuning/labels.hpp"
#include "core/tuning/preset.hpp"
#include "core/tuning/tuner.hpp"
#include "tests/support/fixtures.hpp"
#include "tests/support/takes.hpp"
#include "tests/support/user.hpp"

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace handscope::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::HasSubstr;

constexpr double lost = -1;

Frame right_tips_apart(Time time, double millimetres) {
    Frame frame{.time = time, .focused = true};
    Hand& hand = frame.hands[Side::right];
    hand.active = millimetres != lost;
    hand.joints[Joint::thumb_tip] = {{{{millimetres / 1000, 0, 0}}, fully_tracked}};
    hand.joints[Joint::index_tip] = {{{}, fully_tracked}};
    return frame;
}

struct Stretch {
    double seconds;
    double millimetres;
};

/// The right hand at 100 Hz, with no radii.
Take steps(std::initializer_list<Stretch> stretches, std::optional<std::vector<std::pair<double, double>>> labels) {
    const auto samples = new_samples();
    Take take{"steps", samples};
    Time time{};
    for (const auto [seconds, millimetres] : stretches) {
        for (const Time end = time + from_seconds(seconds); time < end; time += 10ms) {
            samples->add(right_tips_apart(time, millimetres));
        }
    }
    if (labels) {
        take.labels.emplace();
        for (const auto [start, end] : *labels) {
            take.labels->pinches.push_back({Side::right, from_seconds(start), from_seconds(end)});
        }
    }
    return take;
}

Score score_of(const Take& take, const PinchSettings& settings = {}) {
    const PinchTrace trace = take.trace(settings.metric);
    return score(trace, find_pinches(trace, for_both_hands(settings)), take.labels->pinches);
}

Tally tally_of(const Take& take, const PinchSettings& settings = {}) {
    Tally tally;
    tally.add(score_of(take, settings));
    return tally;
}

std::string mistakes_in(const Take& take) {
    std::vector<std::string> lines;
    for (const Mistake& mistake : score_of(take).mistakes) {
        lines.push_back(fmt::format("{} at {}: {}", mistake_names[mistake.kind], to_seconds(mistake.start),
                                    explain(mistake, take.trace(Metric::center))));
    }
    return fmt::to_string(fmt::join(lines, "; "));
}

Take perform(const UserTraits& traits, Time length, std::uint32_t seed) {
    SimulatedUser user{traits, improvise(length, seed), seed};
    const auto samples = new_samples();
    Take take{"user", samples};
    for (Frame frame; user.next(frame);) {
        samples->add(frame);
    }
    take.labels = user.truth();
    return take;
}

TEST(Score, NamesEachMistakeAndItsCause) {
    EXPECT_EQ(mistakes_in(steps({{2, 80}, {2, 10}, {2, 80}}, {{{2, 4}}})), "");
    EXPECT_EQ(mistakes_in(steps({{2, 80}, {2, 27}, {2, 80}}, {{{2, 4}}})),
              "miss at 2: closed to 27.0 mm with no press");
    EXPECT_EQ(mistakes_in(steps({{2, 80}, {0.5, 20}, {2, 80}}, {{{4, 4.1}}})),
              "phantom at 2: closed to 20.0 mm, held 0.50 s; miss at 4: closed to 80.0 mm with no press");
    EXPECT_EQ(mistakes_in(steps({{2, 80}, {1, 10}, {0.1, 42}, {1, 10}, {2, 80}}, {{{2, 4.1}}})),
              "split at 3: opened to 42.0 mm, off 0.10 s");
    EXPECT_EQ(mistakes_in(steps({{2, 80}, {1, 10}, {0.1, lost}, {1, 10}, {2, 80}}, {{{2, 4.1}}})),
              "loss-split at 3: the hand is inactive");
    EXPECT_EQ(mistakes_in(steps({{2, 80}, {1, 10}, {2, 35}, {2, 80}}, {{{2, 3}}})),
              "stuck at 3: opened only to 35.0 mm for 2.00 s");
}

TEST(Score, CountsADroppedHoldAMergedTapAndALatePress) {
    EXPECT_THAT(mistakes_in(steps({{1, 80}, {1, 10}, {0.1, 42}, {3, 30}, {1, 80}}, {{{1, 5.1}}})),
                HasSubstr("split at 2"));
    EXPECT_THAT(mistakes_in(steps({{1, 80}, {0.2, 10}, {0.2, 35}, {0.2, 10}, {1, 80}}, {{{1, 1.2}, {1.4, 1.6}}})),
                HasSubstr("miss at 1.4"));
    EXPECT_THAT(mistakes_in(steps({{1, 80}, {2, 27}, {1, 20}, {1, 80}}, {{{1, 4}}})), HasSubstr("miss at 1"));
}

TEST(Score, MeasuresLatencyAndLeavesLossOutOfTheErrors) {
    const Tally tally = tally_of(steps({{1, 80}, {1, 10}, {0.1, lost}, {1, 10}, {1, 80}}, {{{0.95, 3.12}}}));
    EXPECT_NEAR(*tally.press_latency(), 0.05, 1e-9);
    EXPECT_NEAR(*tally.release_latency(), -0.02, 1e-9);
    EXPECT_EQ(tally.counts()[MistakeKind::loss_split], 1);
    EXPECT_EQ(tally.counts().errors(), 0);
}

RC_GTEST_PROP(Sweep, GivesExactlyWhatTheDetectorGivesForEveryPair, (bool rearm)) {
    const auto between = [](int least, int most) { return *rc::gen::resize(100, rc::gen::inRange(least, most + 1)); };
    // Times are multiples of 50 ms and distances of half a step, so that every comparison meets its tie.
    const auto delay = [&] { return Time{std::max(between(-3, 4), 0) * 50ms}; };
    const Grid grid{8, 12, 4};
    PinchSettings settings{.rearm = rearm, .press_delay = delay(), .release_delay = delay()};
    PinchSamples samples;
    const PinchTrace trace{samples, Metric::center};
    Time time{};
    int half_steps = between(14, 42);
    const int stride = between(2, 20);
    for (int frames = between(0, 160); frames > 0; --frames) {
        half_steps = std::clamp(half_steps + between(-stride, stride), 13, 42);
        samples.add(right_tips_apart(time, between(0, 24) == 0 ? lost : half_steps / 8.0));
        time += between(0, 4) * 50ms;
    }
    std::vector<Label> labels(between(0, 8));
    for (Label& label : labels) {
        label.start = between(-10, static_cast<int>(time / 50ms) + 10) * 50ms;
        label.end = label.start + between(0, between(0, 60)) * 50ms;
    }

    constexpr std::size_t folds = 2;
    Sweep sweep{grid, settings, folds};
    sweep.add(trace, Side::right, labels, [](std::size_t window) { return window % folds; });
    const std::vector<ErrorMap> maps = std::move(sweep).finish();
    for (int release = 1; release < grid.size; ++release) {
        for (int enter = 0; enter < release; ++enter) {
            settings.thresholds = maps[0].thresholds({enter, release});
            const Score real = score(trace, find_pinches(trace, for_both_hands(settings)), labels);
            for (std::size_t fold = 0; fold < folds; ++fold) {
                Tally tally;
                tally.add(real, [fold](std::size_t window) { return window % folds == fold; });
                const MistakeCounts& swept = maps[fold][{enter, release}];
                RC_ASSERT(swept.values == tally.counts().values);
            }
        }
    }
}

TEST(Sweep, AgreesWithTheDetectorOnTheFullGridsOfASimulatedUser) {
    const Take take = perform({.closed = 20, .hover = 29, .open = 55, .noise = 3, .dropouts_per_minute = 20}, 20s, 5);
    std::mt19937 random{1};
    for (const Metric metric : enumerators<Metric>()) {
        PinchSettings settings{metric, default_thresholds[metric]};
        const ErrorMap map = tune(take, {settings}).errors;
        MistakeCounts seen;
        for (int trial = 0; trial < 100; ++trial) {
            const int release = std::uniform_int_distribution{1, map.grid().size - 1}(random);
            const Cell cell{std::uniform_int_distribution{0, release - 1}(random), release};
            settings.thresholds = map.thresholds(cell);
            ASSERT_EQ(map[cell], tally_of(take, settings).counts());
            seen += map[cell];
        }
        EXPECT_THAT(seen.values, testing::Each(testing::Gt(0)));
    }
}

/// One error everywhere but in the boxes, whose corners are inclusive.
ErrorMap map_with(std::initializer_list<std::pair<Cell, Cell>> boxes) {
    ErrorMap map{{0, 100, 1}};
    for (int release = 0; release < 100; ++release) {
        for (int enter = 0; enter < 100; ++enter) {
            map[{enter, release}][MistakeKind::miss] = std::ranges::none_of(boxes, [&](const auto& box) {
                return enter >= box.first.enter && enter <= box.second.enter && release >= box.first.release &&
                       release <= box.second.release;
            });
        }
    }
    return map;
}

double releases_late(const Thresholds& pair) {
    return 3 * pair.release - pair.enter;
}

Choice choose(const ErrorMap& map, double needed_margin, const Thresholds& usual = {25, 40}) {
    return choose_thresholds(map, {20, needed_margin, usual, releases_late});
}

TEST(Choice, TakesFewestErrorsThenTheNeededMarginThenTheUsualThenLatency) {
    const ErrorMap two = map_with({{{20, 36}, {24, 40}}, {{30, 60}, {40, 70}}});
    const Choice wider = choose(two, 10);
    EXPECT_EQ(wider.thresholds, (Thresholds{35, 65}));
    EXPECT_EQ(wider.margin, 5);
    EXPECT_EQ(choose(two, 3).thresholds, (Thresholds{33, 63}));
    EXPECT_EQ(choose(two, 1).thresholds, (Thresholds{23, 39}));
    const Choice narrow = choose(map_with({{{10, 35}, {12, 90}}}), 10);
    EXPECT_EQ(narrow.thresholds, (Thresholds{11, 45}));
    EXPECT_EQ(narrow.margin, 1);
    const ErrorMap twins = map_with({{{2, 20}, {6, 24}}, {{32, 60}, {36, 64}}});
    EXPECT_EQ(choose(twins, 10, {19, 42}).thresholds, (Thresholds{4, 22}));
    const auto presses_late = [](const Thresholds& pair) { return -pair.enter; };
    EXPECT_EQ(choose_thresholds(twins, {20, 10, {19, 42}, presses_late}).thresholds, (Thresholds{34, 62}));
}

RC_GTEST_PROP(Choice, NeverGivesUpOverATenthOfThePinchesToAvoidPhantoms, (std::uint32_t seed)) {
    std::mt19937 random{seed};
    const auto depths = [&](std::uint32_t count) {
        std::vector<int> closed(count);
        std::ranges::generate(closed, [&] { return static_cast<int>(random() % 30); });
        return closed;
    };
    const std::vector<int> labelled = depths(1 + random() % 80);
    const std::vector<int> casual = depths(random() % 200);
    ErrorMap map{{0, 50, 1}};
    for (int release = 0; release < 50; ++release) {
        for (int enter = 0; enter < 50; ++enter) {
            const auto count_if = [](const std::vector<int>& all, auto is) {
                return static_cast<int>(std::ranges::count_if(all, is));
            };
            map[{enter, release}][MistakeKind::miss] = count_if(labelled, [&](int closed) { return closed > enter; });
            map[{enter, release}][MistakeKind::phantom] = count_if(casual, [&](int closed) { return closed <= enter; });
        }
    }
    const auto pinches = static_cast<int>(labelled.size());
    const auto [enter, release] = choose_thresholds(map, {pinches, 2, {25, 40}, releases_late}).thresholds;
    const int misses = map[{static_cast<int>(enter), static_cast<int>(release)}][MistakeKind::miss];
    RC_ASSERT(10 * misses <= pinches);
}

TEST(Tuner, MakesAtMostATenthOfTheErrorsOfTheBestPresetOnFreshRecordingsOfFiftyUsers) {
    Tally tuned;
    std::array<Tally, pinch_presets.size()> presets;
    int best_for_each_user = 0;
    int pinches = 0;
    for (std::uint32_t seed = 1; seed <= 50; ++seed) {
        const UserTraits traits = random_user(seed);
        const Take fresh = perform(traits, 60s, 2000 + seed);
        const Score found = score_of(fresh, tune(perform(traits, 60s, 1000 + seed)).settings);
        tuned.add(found);
        pinches += found.labels;
        int fewest = INT_MAX;
        for (std::size_t index = 0; index < presets.size(); ++index) {
            const int before = presets[index].counts().errors();
            presets[index].add(score_of(fresh, {pinch_presets[index].metric, pinch_presets[index].thresholds}));
            fewest = std::min(fewest, presets[index].counts().errors() - before);
        }
        best_for_each_user += fewest;
    }
    const auto errors = [](const Tally& tally) { return tally.counts().errors(); };
    const auto with_loss = [&](const Tally& tally) { return errors(tally) + tally.counts()[MistakeKind::loss_split]; };
    const int best = errors(std::ranges::min(presets, {}, errors));
    const int best_with_loss = with_loss(std::ranges::min(presets, {}, with_loss));
    fmt::print(
        "Errors in {} pinches: tuned {}, best preset {}, each user's best preset {}. With splits by loss: {}, {}\n",
        pinches, errors(tuned), best, best_for_each_user, with_loss(tuned), best_with_loss);
    EXPECT_GT(best, 0);
    EXPECT_LE(10 * errors(tuned), best);
    EXPECT_LE(2 * with_loss(tuned), best_with_loss);
}

TEST(Tuner, SaysHowFarItCanBeTrusted) {
    const Tuning few = tune(steps({{1, 80}, {1, 30}, {1, 80}}, {{{1, 2}}}));
    EXPECT_EQ(few.confidence, Confidence::low);
    EXPECT_GT(few.settings.thresholds.enter, 30);
    EXPECT_FALSE(few.validation);
    EXPECT_FALSE(few.contenders.back().pinches) << "stereokit needs radii";

    const Tuning none = tune(steps({{1, 80}, {1, 10}, {1, 80}}, std::vector<std::pair<double, double>>{}));
    EXPECT_EQ(none.confidence, Confidence::none);
    EXPECT_EQ(none.settings, PinchSettings{});
    EXPECT_THAT(none.notes, Contains(HasSubstr("seen no real pinch")));

    const Tuning mislabelled = tune(steps({{1, 90}, {1, 10}, {4, 90}}, {{{4, 5}}}));
    EXPECT_EQ(mislabelled.confidence, Confidence::none);
    EXPECT_THAT(mislabelled.notes, Contains(HasSubstr("Check the labels")));

    const Tuning many = tune(perform({}, 30s, 1));
    EXPECT_EQ(many.confidence, Confidence::good);
    EXPECT_EQ(many.validation->tally.hits(), many.pinches);
    EXPECT_THAT(many.notes, Contains(HasSubstr("simulated")));
}

TEST(Tuner, FindsOnePairForSeveralPeopleAndHoldsOutWholeRecordings) {
    std::vector<Take> takes;
    for (const double closed : {5, 7, 30}) {
        takes.push_back(perform({.closed = closed, .hover = 42, .fist = 50, .noise = 0.5}, 20s, 3));
    }
    takes.push_back(steps({{1, 10}}, std::nullopt));
    const Tuning tuning = handscope::tune(takes, {});
    EXPECT_EQ(tuning.contenders.front().tally->counts().errors(), 0);
    EXPECT_THAT(tuning.notes, Contains("steps has no labels, so it is left out."));
    ASSERT_TRUE(tuning.validation->holds_out_recordings);
    // Tuned on the first two people alone, it cannot find the third's pinches.
    EXPECT_EQ(tuning.validation->tally.counts()[MistakeKind::miss], std::ssize(takes[2].labels->pinches));
    EXPECT_EQ(tuning.confidence, Confidence::low);
}

TEST(Tuner, TunesOneHandAlone) {
    const Take take = steps({{1, 80}, {1, 30}, {1, 80}}, {{{1, 2}}});
    EXPECT_EQ(tune(take, {.sides = {Side::left}}).pinches, 0);
    EXPECT_EQ(tune(take, {.sides = {Side::right}}).pinches, 1);
}

TEST(Tuner, WithoutLabelsWorksFromTheDistributionAndSaysSo) {
    int tuned = 0;
    int by_default = 0;
    for (std::uint32_t seed = 1; seed <= 12; ++seed) {
        Take take = perform(random_user(seed), 40s, seed);
        const Labels truth = *std::exchange(take.labels, std::nullopt);
        const Tuning tuning = tune(take);
        EXPECT_EQ(tuning.evidence, TuningBasis::distribution);
        EXPECT_THAT(tuning.notes, Contains(HasSubstr("no labels")));
        EXPECT_FALSE(tuning.contenders.front().tally);
        take.labels = truth;
        tuned += tally_of(take, tuning.settings).counts().errors();
        by_default += tally_of(take).counts().errors();
    }
    fmt::print("Errors without labels: tuned {}, default {}\n", tuned, by_default);
    EXPECT_LT(2 * tuned, by_default);
    EXPECT_EQ(tune(steps({{2, 80}, {2, 60}, {2, 80}}, std::nullopt)).confidence, Confidence::none);
    EXPECT_EQ(tune(steps({{2, 10}}, std::nullopt)).confidence, Confidence::none);
}

TEST(Histogram, SeparatesLabelledFramesFromTheRest) {
    const Take take = steps({{1, 80}, {0.5, 10}, {0.2, lost}, {0.3, 500}}, {{{1, 1.49}}});
    Histogram histogram{Metric::center};
    histogram.add(take.trace(Metric::center), Side::right, take.labels->pinches);
    EXPECT_EQ(histogram.closed[10], 50);
    EXPECT_EQ(histogram.open[80], 100);
    EXPECT_EQ(histogram.open.back(), 30);
    EXPECT_EQ(std::ranges::fold_left(histogram.open, 0, std::plus{}), 130);
}

TEST(Labels, AreReadAsPeopleSaveThem) {
    const Scratch scratch;
    const Labels wanted{"l.csv", {{Side::right, 930ms, 9s}, {Side::left, 1s, 1500ms}}};
    for (const std::string& text :
         {labels_to_csv(wanted),
          std::string{"\xEF\xBB\xBFMy labels\r\n\r\nEnd (s);Hand;Start (s);Note\r\n9;R;0,93;a\r\n;;;\r\n"
                      "1,5;\"Left\";1;b"}}) {
        EXPECT_EQ(read_labels(scratch.write("l.csv", text), 10s), wanted);
    }
    const auto refusal = [&](const std::string& row) {
        return error_of([&] { read_labels(scratch.write("l.csv", "hand,start_s,end_s\n" + row), 10s); });
    };
    EXPECT_EQ(refusal(""), "no error");
    EXPECT_THAT(refusal("right,2,1"), HasSubstr("line 2: the pinch ends at 1 s, before it starts"));
    EXPECT_THAT(refusal("right,930,9000"), HasSubstr("outside the recording's 10.000 s"));
    EXPECT_THAT(refusal("foot,1,2"), HasSubstr("foot"));
    EXPECT_THAT(refusal("right,nan,2"), HasSubstr("line 2"));
}

TEST(Labels, ComeFromTheRuntimesOwnPinchAcrossAShortLoss) {
    PinchSamples samples;
    EXPECT_FALSE(labels_from_runtime(samples));
    Time time{};
    for (const float value : {0.0F, 0.7F, 0.9F, 0.6F, -1.0F, 1.0F, 0.4F, 0.7F, 1.0F, 1.0F}) {
        Frame frame{.time = std::exchange(time, time + 100ms)};
        frame.hands[Side::left].aim_pinch = value < 0 ? std::nullopt : std::optional{value};
        samples.add(frame);
    }
    EXPECT_EQ(labels_from_runtime(samples)->pinches,
              (std::vector<Label>{{Side::left, 200ms, 600ms}, {Side::left, 800ms, 900ms}}));
}

RC_GTEST_PROP(Preset, SurvivesJson, (bool rearm, bool differ)) {
    const auto some = [&] {
        const double enter = *rc::gen::inRange(0, 400) / 400.0;
        return PinchSettings{*rc::gen::element(Metric::center, Metric::surface, Metric::normalized),
                             {enter, enter + 0.1},
                             rearm,
                             *rc::gen::elementOf(all_fingers),
                             Time{*rc::gen::inRange(0, 1'000'000'000)},
                             Time{*rc::gen::inRange(0, 1'000'000'000)}};
    };
    Preset preset{*rc::gen::container<std::string>(rc::gen::inRange<char>(1, 127)) + "é", for_both_hands(some())};
    preset.hands[Side::left] = differ ? some() : preset.hands[Side::left];
    RC_ASSERT(preset_from_json(preset_to_json(preset)) == preset);
}

TEST(Preset, ReadsVersionOneAndNamesWhatIsWrong) {
    const auto with = [](const std::string& members) {
        return preset_from_json(R"({"format": "handscope-pinch-preset", )" + members + "}");
    };
    EXPECT_EQ(with(R"("version": 1, "enter_mm": 20, "release_mm": 30, "press_delay_ms": 40)").hands,
              for_both_hands({.thresholds = {20, 30}, .press_delay = 40ms}));
    const std::vector<std::pair<std::string, std::string>> refusals{
        {R"("version": 2)", "not 2"},
        {R"("version": 1, "enter_mm": 20)", R"("release_mm" is missing)"},
        {R"("version": 1, "enter_mm": "20", "release_mm": 30)", "must be a number"},
        {R"("version": 1, "enter_mm": 40, "release_mm": 30)", "must be below"},
        {R"("version": 1, "metric": "inches")", "not one of center"},
        {R"("version": 1, "enter_mm": 20, "release_mm": 30, "re_arm": true)", R"(unexpected key "re_arm")"},
        {R"("version": 1, "enter_mm": 20, "release_mm": 30, "press_delay_ms": 1e300)", "outside 0 to 1000 ms"},
        {R"("version": 1,,)", "line 1"},
    };
    for (const auto& [members, cause] : refusals) {
        EXPECT_THAT(error_of([&] { with(members); }), HasSubstr(cause));
    }
    EXPECT_THAT(error_of([] { preset_from_json("[1]"); }), HasSubstr("not a pinch preset"));
}

} // namespace
} // namespace handscope::test
