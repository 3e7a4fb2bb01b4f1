#pragma once

#include "core/tuning/sweep.hpp"

namespace handscope {

struct ChoiceRules {
    /// How many labelled pinches the map is of.
    int pinches = 0;
    /// More margin than this is worth nothing.
    double needed_margin = 0;
    Thresholds usual;
    std::function<double(const Thresholds&)> latency_of;
};

struct Choice {
    Thresholds thresholds;
    /// Both thresholds can move this far, either way and at once, without one more error.
    double margin = 0;
    /// Whether the fewest errors would cost over a tenth of the pinches. Phantoms have then been left out of the
    /// choice, since they look like pinches that lack a label.
    bool labels_look_incomplete = false;
};

/// Takes the fewest errors, then as much of the needed margin as there is, then the nearest to the usual thresholds,
/// then the least latency. Where one threshold lacks margin, the other still gets it.
Choice choose_thresholds(const ErrorMap& map, const ChoiceRules& rules);

} // namespace handscope
