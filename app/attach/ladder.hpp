#pragma once

#include "app/attach/status.hpp"
#include "core/xr/ladder.hpp"

namespace handscope::attach {

/// The steps' names for the ladder of another program.
inline constexpr auto step_names = [] {
    auto names = xr::step_names;
    names[xr::Step::runtime] = "instance created";
    names[xr::Step::extension] = "extension enabled";
    names[xr::Step::hand] = "hand located and active";
    return names;
}();

/// The "I see no hand" ladder for the program, with its own mistakes. Without `model` it ends at the joints.
std::vector<xr::StepResult> climb_ladder(const Status& status, const std::optional<xr::StepResult>& model = {});

/// What to check in the scene, if the program's engine is one that the checklist is about. Else empty.
std::span<const std::string_view> engine_checklist(const Status& status);

/// The ladder, the checklist, the facts and the warnings as plain text, for a bug report.
std::string diagnosis_text(const std::vector<xr::StepResult>& ladder, const Status& status);

} // namespace handscope::attach
