#pragma once

#include "core/xr/instance.hpp"
#include "core/xr/status.hpp"

namespace handscope::xr {

/// One hand's joints, passed on exactly as the runtime gives them.
class HandTracker {
public:
    HandTracker(const Instance& instance, XrSession session, Side side, DataSource requested_source);

    Hand locate(XrSpace space, XrTime time, MotionRange range) const;

private:
    Handle<XrHandTrackerEXT> handle_;
    PFN_xrLocateHandJointsEXT locate_;
    bool has_data_source_;
    bool has_motion_range_;
    bool has_aim_;
    bool is_validated_;
};

} // namespace handscope::xr
