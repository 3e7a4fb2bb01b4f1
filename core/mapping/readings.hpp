#pragma once

#include "core/mapping/skeleton.hpp"

namespace handscope {

/// The ways in which the chains below a node could be a hand: which one is the thumb, where the
/// knuckles are, and which bone is the wrist. Only the clearly worse ones are left out.
std::vector<BoneMap> read_fan(const Skeleton& skeleton, NodeIndex hub, std::size_t most_chains);

/// The same for a hand whose joints are all siblings, where chains must be traced through space.
std::vector<BoneMap> read_flat(const Skeleton& skeleton, NodeIndex hub);

} // namespace handscope
