#pragma once

#include "core/logs/log_plan.hpp"

namespace handscope::logs {

/// Surveys the plan's table, and fills in its columns and the layout that makes the best hands, with the user's own
/// choices on top.
void choose_layout(LogPlan& plan, const ImportOptions& options);

} // namespace handscope::logs
