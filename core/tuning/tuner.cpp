#include "core/tuning/tuner.hpp"

#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/tuning/choice.hpp"
#include "core/tuning/noise.hpp"

namespace handscope {

namespace {

constexpr std::size_t most_folds = 5;
/// From this many recordings with pinches on, cross-validation holds out whole recordings.
constexpr std::size_t enough_recordings = 3;
/// The margin that noise needs, in spreads of the closed distance. Even a clean recording gets the least, since the
/// next pinch will not be one of its own.
constexpr double margin_in_spreads = 3;
constexpr double least_margin_mm = 2;
constexpr double most_margin_mm = 10;

/// A take with the labels that it is judged by.
struct Case {
    const Take* take = nullptr;
    std::vector<Label> labels;
    int pinches = 0;
    /// Among the cases that have pinches.
    std::size_t number = 0;
};

class Tuner {
public:
    Tuner(std::span<const Take> takes, const TuneRequest& request, const Progress& progress)
        : request_{request}, progress_{progress}, metric_{request.settings.metric},
          result_{.settings = request.settings,
                  .errors = ErrorMap{search_grids[metric_]},
                  .histogram = Histogram{metric_}} {
        const bool has_labels = std::ranges::any_of(takes, [](const auto& item) { return item.labels.has_value(); });
        result_.evidence = has_labels ? TuningBasis::labels : TuningBasis::distribution;
        for (const Take& take : takes) {
            if (has_labels && !take.labels) {
                note("{} has no labels, so it is left out.", printable(take.name));
            } else {
                add_case(take);
            }
        }
    }

    Tuning run() && {
        const bool can_validate = result_.evidence == TuningBasis::labels && result_.pinches >= enough_pinches;
        by_recording_ = with_pinches_ >= enough_recordings;
        folds_ = !can_validate ? 1 : by_recording_ ? std::min(with_pinches_, most_folds) : most_folds;
        needed_margin_ = std::clamp(margin_in_spreads * std::move(noise_).spread(),
                                    typical_length(least_margin_mm, metric_), typical_length(most_margin_mm, metric_));
        const std::vector<ErrorMap> maps = sweep();
        for (const ErrorMap& map : maps) {
            result_.errors += map;
        }
        recommend();
        if (can_validate && result_.confidence != Confidence::none) {
            cross_validate(maps);
        }
        result_.contenders.push_back(contend({"recommended", metric_, result_.settings.thresholds}));
        for (const PinchPreset& preset : pinch_presets) {
            result_.contenders.push_back(contend(preset));
        }
        note_what_remains();
        return std::move(result_);
    }

private:
    /// Whether a fold's evidence counts.
    using FoldFilter = std::function<bool(std::size_t)>;

    template <class... Args>
    void note(fmt::format_string<Args...> format, Args&&... args) {
        result_.notes.push_back(fmt::format(format, std::forward<Args>(args)...));
    }

    void add_case(const Take& take) {
        const PinchTrace trace = take.trace(metric_);
        if (const auto reason = why_unmeasurable(trace, request_.sides)) {
            fail("{}: {}; use the center metric", take.name, *reason);
        }
        Case added{.take = &take, .number = with_pinches_};
        for (const Side side : request_.sides) {
            const std::vector<Label> labels = take.labels ? take.labels->pinches : infer_labels(trace, side);
            result_.histogram.add(trace, side, labels);
            for (const LabelWindow& window : label_windows(labels, side, trace)) {
                added.labels.push_back(window.label);
            }
        }
        noise_.add(trace, added.labels);
        added.pinches = static_cast<int>(added.labels.size());
        with_pinches_ += added.pinches > 0 ? 1 : 0;
        result_.pinches += added.pinches;
        result_.is_simulated = result_.is_simulated || take.samples->is_simulated();
        cases_.push_back(std::move(added));
    }

    std::size_t fold_of(const Case& item, std::size_t window) const {
        return (item.number + (by_recording_ ? 0 : window)) % folds_;
    }

    std::vector<ErrorMap> sweep() const {
        Sweep all{search_grids[metric_], request_.settings, folds_};
        for (std::size_t index = 0; index < cases_.size(); ++index) {
            progress_(0.5 * static_cast<double>(index) / static_cast<double>(cases_.size()));
            const Case& item = cases_[index];
            for (const Side side : request_.sides) {
                all.add(item.take->trace(metric_), side, item.labels,
                        [&](std::size_t window) { return fold_of(item, window); });
            }
        }
        return std::move(all).finish();
    }

    /// Runs the real detector. Returns how many pinches it found.
    int judge(Metric metric, const Thresholds& thresholds, Tally& tally, const FoldFilter& counts = {}) const {
        PinchSettings settings = request_.settings;
        settings.metric = metric;
        settings.thresholds = thresholds;
        int pinches = 0;
        for (const Case& item : cases_) {
            const PinchTrace trace = item.take->trace(metric);
            const Score found =
                score(trace, find_pinches(trace, for_both_hands(settings)), item.labels, request_.sides);
            tally.add(found, [&](std::size_t window) { return !counts || counts(fold_of(item, window)); });
            pinches += found.pinches;
        }
        return pinches;
    }

    int pinches_in(const FoldFilter& counts) const {
        int pinches = 0;
        for (const Case& item : cases_) {
            PerSide<std::size_t> windows;
            for (const Label& label : item.labels) {
                pinches += counts(fold_of(item, windows[label.side]++)) ? 1 : 0;
            }
        }
        return pinches;
    }

    Choice choose(const ErrorMap& map, const FoldFilter& counts = {}) const {
        const auto latency_of = [&](const Thresholds& thresholds) {
            Tally tally;
            judge(metric_, thresholds, tally, counts);
            return tally.press_latency().value_or(0) + tally.release_latency().value_or(0);
        };
        return choose_thresholds(map, {counts ? pinches_in(counts) : result_.pinches, needed_margin_,
                                       default_thresholds[metric_], latency_of});
    }

    void recommend() {
        const bool has_labels = result_.evidence == TuningBasis::labels;
        result_.settings.thresholds = default_thresholds[metric_];
        if (!has_labels) {
            note("There are no labels, so this works from the distance distribution alone. It cannot tell a pinch "
                 "from a near miss or a fist, and can count no errors.");
        }
        if (result_.pinches == 0) {
            note("The tuner has seen no real pinch: {}. The defaults are kept.",
                 has_labels ? "the labels list none" : "the fingers never rest closed and open again");
            return;
        }
        const Choice choice = choose(result_.errors);
        Tally tally;
        judge(metric_, choice.thresholds, tally);
        if (tally.hits() == 0) {
            note("No thresholds find a labelled pinch. The defaults are kept. Check the labels' hand and times, and "
                 "the finger.");
            return;
        }
        result_.settings.thresholds = choice.thresholds;
        result_.margin = choice.margin;
        result_.labels_look_incomplete = has_labels && choice.labels_look_incomplete;
        const bool is_well_founded = has_labels && result_.pinches >= enough_pinches && !choice.labels_look_incomplete;
        result_.confidence = is_well_founded ? Confidence::good : Confidence::low;
        if (result_.labels_look_incomplete) {
            note("Confidence is low: the labels look incomplete. These thresholds find {} with no label, and avoiding "
                 "those would lose over a tenth of the labelled ones. Label every pinch, casual ones too.",
                 counted(tally.counts()[MistakeKind::phantom], "pinch", "pinches"));
        }
        if (!has_labels) {
            note("Confidence is low: it rests on {}. Calibrate, or label the recording.",
                 counted(result_.pinches, "inferred pinch", "inferred pinches"));
        } else if (result_.pinches < enough_pinches) {
            note("Confidence is low: it rests on only {}, and cross-validation needs {}.",
                 counted(result_.pinches, "pinch", "pinches"), enough_pinches);
        } else {
            note("It rests on {}.", counted(result_.pinches, "labelled pinch", "labelled pinches"));
        }
        if (has_labels && !choice.labels_look_incomplete) {
            note("Both thresholds can move {} either way with no more errors.",
                 format_threshold(choice.margin, metric_));
        }
    }

    void cross_validate(std::span<const ErrorMap> maps) {
        CrossValidation validation{folds_, by_recording_};
        for (std::size_t held_out = 0; held_out < folds_; ++held_out) {
            progress_(0.5 + 0.5 * static_cast<double>(held_out) / static_cast<double>(folds_));
            ErrorMap rest = result_.errors;
            rest -= maps[held_out];
            const Choice choice = choose(rest, [held_out](std::size_t fold) { return fold != held_out; });
            judge(metric_, choice.thresholds, validation.tally,
                  [held_out](std::size_t fold) { return fold == held_out; });
        }
        result_.validation = validation;
        // More than one error in five pinches is no detector to rely on.
        if (const int errors = validation.tally.counts().errors();
            5 * errors > result_.pinches && !result_.labels_look_incomplete) {
            result_.confidence = Confidence::low;
            note("Confidence is low: cross-validation makes {} in {} pinches. Try a delay or another metric.",
                 counted(errors, "error", "errors"), result_.pinches);
        }
    }

    Contender contend(const PinchPreset& preset) const {
        Contender contender{preset.name, preset.metric, preset.thresholds};
        const auto lacks_metric = [&](const Case& item) {
            return why_unmeasurable(item.take->trace(preset.metric), request_.sides).has_value();
        };
        if (std::ranges::none_of(cases_, lacks_metric)) {
            Tally tally;
            contender.pinches = judge(preset.metric, preset.thresholds, tally);
            contender.tally = result_.evidence == TuningBasis::labels ? std::optional{tally} : std::nullopt;
        }
        return contender;
    }

    void note_what_remains() {
        const std::optional<Tally>& tally = result_.contenders.front().tally;
        if (const int splits = tally ? tally->counts()[MistakeKind::loss_split] : 0; splits > 0) {
            note("Tracking loss causes {}, which no threshold cures.", counted(splits, "split", "splits"));
        }
        if (result_.is_simulated) {
            note("This rests on simulated data.");
        }
    }

    const TuneRequest& request_;
    const Progress& progress_;
    Metric metric_;
    Tuning result_;
    std::vector<Case> cases_;
    ClosedNoise noise_;
    double needed_margin_ = 0;
    std::size_t with_pinches_ = 0;
    bool by_recording_ = false;
    std::size_t folds_ = 1;
};

} // namespace

Tuning tune(std::span<const Take> takes, const TuneRequest& request, const Progress& progress) {
    validate(request.settings);
    return Tuner{takes, request, progress}.run();
}

} // namespace handscope
