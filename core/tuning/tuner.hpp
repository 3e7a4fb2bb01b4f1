#pragma once

#include "core/tuning/distribution.hpp"
#include "core/tuning/sweep.hpp"
#include "core/tuning/take.hpp"

namespace handscope {

/// With fewer pinches than this, confidence is low and nothing is cross-validated.
inline constexpr int enough_pinches = 10;

struct TuneRequest {
    /// Everything but its thresholds stays as it is.
    PinchSettings settings;
    /// These share the one recommendation.
    std::vector<Side> sides{Side::left, Side::right};
};

enum class TuningBasis : std::uint8_t { labels, distribution };
inline constexpr EnumNames<TuningBasis> basis_names{{"labels", "distribution"}};

/// With none, the thresholds are the defaults.
enum class Confidence : std::uint8_t { none, low, good };
inline constexpr EnumNames<Confidence> confidence_names{{"none", "low", "good"}};

/// How one pair of thresholds does on all the takes.
struct Contender {
    std::string_view name;
    Metric metric = Metric::center;
    Thresholds thresholds;
    /// Empty if its metric cannot be measured in some take.
    std::optional<int> pinches;
    /// Empty if `pinches` is, or if there are no labels.
    std::optional<Tally> tally;
};

/// The whole search repeated with a share of the evidence held out, and judged on that share alone.
struct CrossValidation {
    std::size_t folds = 0;
    bool holds_out_recordings = false;
    Tally tally;
};

struct Tuning {
    PinchSettings settings;
    double margin = 0;
    TuningBasis evidence = TuningBasis::labels;
    Confidence confidence = Confidence::none;
    /// Labelled, or inferred from the distribution.
    int pinches = 0;
    bool is_simulated = false;
    /// Whether so many pinches have no label that phantoms were left out of the choice.
    bool labels_look_incomplete = false;
    /// Sentences on what the result rests on and how far it can be trusted.
    std::vector<std::string> notes;
    /// The recommendation, then each preset.
    std::vector<Contender> contenders;
    std::optional<CrossValidation> validation;
    /// Both go by the inferred pinches where there are no labels.
    ErrorMap errors;
    Histogram histogram;
};

/// Searches every pair of thresholds. Throws an Error if a take lacks what the metric needs.
Tuning tune(std::span<const Take> takes, const TuneRequest& request, const Progress& progress = [](double) {});

} // namespace handscope
