#pragma once

#include "core/xr/status.hpp"

namespace handscope::xr {

/// What to do about a failing step, for the runtime at hand. The runtime's name only picks advice;
/// no fact about the hands is ever inferred from it.
std::string remedy_for(Step step, const Status& status);

} // namespace handscope::xr
