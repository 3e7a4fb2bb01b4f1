#pragma once

#include "app/workspace/workspace.hpp"

namespace handscope {

// What --verbose prints.

void log_state(EventLog& log, const Workspace& workspace);
/// After each live frame.
void log_live_frame(EventLog& log, const Workspace& workspace);

} // namespace handscope
