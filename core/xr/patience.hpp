#pragma once

#include "core/xr/status.hpp"

namespace handscope::xr {

/// Whether a command that has `waited` for a session should stop: waiting cannot mend the failure,
/// or its `patience` is used up.
inline bool should_give_up(const Status& status, Time waited, Time patience) {
    // Starting a runtime can take a while, and that is not the wait that the user asked for.
    constexpr Time start_up_allowance = std::chrono::seconds{15};
    const bool is_final =
        status.is_stuck || (status.failure && (status.failure->step <= Step::extension || status.awaits_user));
    return is_final || waited >= (status.settled ? patience : patience + start_up_allowance);
}

} // namespace handscope::xr
