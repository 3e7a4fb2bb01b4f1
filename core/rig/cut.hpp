#pragma once

#include "core/rig/rig.hpp"

namespace handscope {

/// The model with the same nodes, but only that hand's surface, cut off across the forearm.
Model cut_at_forearm(const Rig& rig, Side side);

} // namespace handscope
