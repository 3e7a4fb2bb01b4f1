#pragma once

#include "core/recording/facts.hpp"
#include "core/xr/status.hpp"

namespace handscope::xr {

struct StepResult {
    Step step = Step::runtime;
    bool ok = false;
    std::string detail;
    /// Only for a failing step.
    std::string remedy;
};

/// The steps that hold, in order, and then the first that fails. `latest` is the newest live frame.
/// `model` is the last step, which only the caller can know.
std::vector<StepResult> climb_ladder(const Status& status, const Frame& latest, const StepResult& model);

/// The session's facts as label and value, for a panel or a report.
std::vector<std::pair<std::string, std::string>> describe(const Status& status, const Frame& latest);

/// What a recording keeps of the session that it was made in.
Facts recording_facts(const Status& status, const Frame& latest);

std::string ladder_text(const std::vector<StepResult>& ladder, const decltype(step_names)& names);
std::string facts_text(const std::vector<std::pair<std::string, std::string>>& facts);

/// The ladder and the facts as plain text, for a bug report.
std::string diagnosis_text(const std::vector<StepResult>& ladder, const Status& status, const Frame& latest);

} // namespace handscope::xr
