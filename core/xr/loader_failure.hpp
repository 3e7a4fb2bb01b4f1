#pragma once

#include "core/xr/status.hpp"

#include <functional>

namespace handscope::xr {

/// Gives the errors that the loader prints as it loads the runtime. May be empty.
using LoaderLog = std::function<std::string()>;

/// The failure of the first step, with the loader's own reason in place of the failed `call` if the log has one.
Failure explain_loader_failure(const std::string& call, const LoaderLog& read_log);

} // namespace handscope::xr
