#pragma once

#include "core/mapping/mapper.hpp"
#include "core/mapping/skeleton.hpp"

namespace handscope {

/// Says for each joint why it got its bone, or none. `shape` is the hand's shape_score().
PerJoint<Evidence> explain(const Skeleton& skeleton, Side side, const BoneMap& bones, float shape);

} // namespace handscope
